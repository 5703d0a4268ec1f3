// One action makes one entry in the browser's history, so that Back undoes exactly that action.
//
// Streamlit adds an entry for each write to the URL, and a move to another page writes three times.
// Back would then land on half a move: the old page, with the new page's settings.

if (!Object.hasOwn(history, "pushState")) {
  let hasActed = false;
  for (const kind of ["pointerdown", "click", "keydown"]) addEventListener(kind, () => (hasActed = true), true);
  history.pushState = (...entry) => {
    History.prototype[hasActed ? "pushState" : "replaceState"].apply(history, entry);
    hasActed = false;
  };
}

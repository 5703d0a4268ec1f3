// Streamlit opens every link in a new tab. A download needs none.

addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.('a[href^="download/"]');
    if (link) Object.assign(link, { download: "", target: "" });
  },
  true,
);

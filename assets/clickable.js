// Shows the HTML that smt/ui/clickable.py sends, and reports clicks on `data-action` elements.

// A switch or a slider that the mouse has used would keep the arrow keys from the step buttons.
document.addEventListener("pointerup", () =>
  setTimeout(() => {
    const holders = ":has(.st-key-transport) [type=checkbox]:focus, .st-key-sliders :focus";
    document.querySelector(holders)?.blur();
  }, 100),
);

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".clickable");
  if (root.shown !== data.html) show(root, data.html);

  const act = (event) => {
    const target = event.target.closest("[data-action]");
    if (target) setTriggerValue("action", target.dataset.action);
  };
  root.onclick = act;
  root.onkeydown = (event) => {
    if (!event.target.matches("g") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    act(event);
  };

  clearTimeout(root.timer);
  if (data.wait) root.timer = setTimeout(() => setTriggerValue("action", "waited"), data.wait);
  return () => clearTimeout(root.timer);
}

function show(root, html) {
  const gliding = () => [...root.querySelectorAll("[data-glide]")];
  const place = (element) => ({ transform: element.style.transform, d: element.style.d });
  const before = new Map(gliding().map((element) => [element.dataset.glide, place(element)]));
  const focused = root.querySelector(":focus")?.dataset.action;
  const { scrollLeft = 0, scrollTop = 0 } = root.querySelector(".scrolls") ?? {};

  root.innerHTML = root.shown = html;

  root.querySelector(".scrolls")?.scrollTo(scrollLeft, scrollTop);
  root.querySelector(`[data-action="${focused}"]`)?.focus({ preventScroll: true });
  const subject = root.querySelector(".subject");
  if (subject) centre(subject, subject.closest(".scrolls") ?? root);
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const element of gliding()) {
    const from = before.get(element.dataset.glide);
    if (from) element.animate([from, place(element)], { duration: 450, easing: "ease-in-out" });
  }
}

// Scrolls the frame alone, where `scrollIntoView` would move the page too.
function centre(element, frame) {
  const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy({
    left: inner.left + inner.width / 2 - outer.left - outer.width / 2,
    top: inner.top + inner.height / 2 - outer.top - outer.height / 2,
    behavior: "smooth",
  });
}

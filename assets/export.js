// Saves the figure under the pointer as SVG or PNG. smt/ui/export.py says what counts as a figure.
//
// The file is redrawn from what the browser laid out, in plain shapes and text with every style
// spelt out. Libraries for this wrap the HTML in a <foreignObject>, which slide programs leave blank.

const FIGURES = 'svg, figure, [data-figure], [class*="st-key-figure_"], .stacks, .maps, .heat, .firing .rows';
const CONTROLS = '.stElementToolbar, .stButton, .stCheckbox, [data-figure="skip"]';
const SMALLEST = 100; // A narrower <svg> is an icon.
const MARGIN = 14;
const SLIDE = { width: 1920, height: 1080 };
const LARGEST_CANVAS = { side: 16000, area: 16e6 }; // Safari's limits
// The app's own font is not in the file. These are nearest to it in width.
const FONTS = `'Source Sans 3', 'Source Sans Pro', Calibri, Carlito, Helvetica, Arial, 'PingFang TC',
  'Microsoft JhengHei', 'Noto Sans CJK TC', sans-serif`.replace(/\s+/g, " ");
const TYPE = ["font-size", "font-weight", "font-style"];
const INHERITED = [
  ...TYPE, "fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray",
  "stroke-linecap", "stroke-linejoin", "paint-order", "text-anchor", "dominant-baseline",
  "marker-start", "marker-end", "visibility",
];
const COLOUR = /(?:rgba?|color|oklab|oklch|lab|lch)\([^)]*\)/g;

// The buttons: one pair, which goes to whichever figure is pointed at.

const buttons = Object.assign(document.createElement("div"), { id: "save-figure", hidden: true });
let pointer, pointedAt, leaving;

function install() {
  buttons.append("Save");
  for (const [format, make] of [["SVG", svgFile], ["PNG", pngFile]]) {
    const button = Object.assign(document.createElement("button"), { textContent: format });
    button.ariaLabel = `Save the figure as ${format}`;
    button.onclick = async () => {
      const figure = pointedAt();
      if (figure) download(`${nameOf(figure)}.${format.toLowerCase()}`, await make(redrawn(figure)));
    };
    buttons.append(button);
  }
  document.body.append(buttons);
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerup", follow); // a finger's tap
  document.addEventListener("scroll", () => pointer && follow(pointer), true);
}

function follow({ clientX, clientY }) {
  pointer = { clientX, clientY };
  const target = document.elementFromPoint(clientX, clientY);
  const figure = figureAround(target);
  if (figure || buttons.contains(target)) leaving = clearTimeout(leaving);
  else if (!buttons.hidden) leaving ??= setTimeout(hide, 400);
  if (!figure) return;
  // While a search plays, each step's drawing takes the place of the last.
  pointedAt = () => (figure.isConnected ? figure : figureAround(document.elementFromPoint(clientX, clientY)));
  buttons.hidden = false;
  buttons.style.colorScheme = getComputedStyle(figure).colorScheme;
  // Under the corner, where they hide nothing that can be clicked.
  const whole = figure.getBoundingClientRect();
  const frame = (figure.closest(".scrolls, .clickable") ?? figure).getBoundingClientRect();
  const right = Math.min(whole.right, frame.right, innerWidth);
  const top = Math.min(whole.bottom, frame.bottom, innerHeight - buttons.offsetHeight);
  buttons.style.translate = `${Math.max(right - buttons.offsetWidth, 0)}px ${top}px`;
}

function hide() {
  buttons.hidden = true;
  leaving = clearTimeout(leaving);
}

function figureAround(element) {
  let outermost;
  for (let one = element?.closest(FIGURES); one; one = one.parentElement.closest(FIGURES)) outermost = one;
  const isFigure = outermost?.closest(".stApp") && outermost.getBoundingClientRect().width >= SMALLEST;
  return isFigure ? outermost : null;
}

function nameOf(figure) {
  const key = figure.closest('[class*="st-key-"]')?.className.match(/st-key-(?:figure_|shown_)?(\S+)/)[1];
  return figure.dataset.figure || key || "figure";
}

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The files

function svgFile(svg) {
  // XML has no way to write these characters, and typed text may hold them.
  const xml = new XMLSerializer().serializeToString(svg).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', xml], { type: "image/svg+xml" });
}

async function pngFile(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const scale = Math.min(
    Math.max(2, Math.min(SLIDE.width / width, SLIDE.height / height)),
    LARGEST_CANVAS.side / Math.max(width, height),
    Math.sqrt(LARGEST_CANVAS.area / (width * height)),
  );
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svgFile(set(svg, size))) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d");
  context.fillStyle = svg.firstChild.getAttribute("fill"); // Rounding leaves a sliver at one edge.
  context.fillRect(0, 0, size.width, size.height);
  context.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// Redrawing, in the window's own coordinates. What was scrolled out of sight is drawn too.

function redrawn(figure) {
  for (const animation of figure.getAnimations({ subtree: true })) animation.cancel();
  const svg = shape("svg", { "font-family": FONTS, "xml:lang": "zh-Hant-TW" });
  const restore = makeGeneratedContentReal(figure);
  draw(figure, svg);
  restore();

  figure.closest(".stApp").append(svg); // to be measured, and to learn the theme's background
  svg.style.cssText = "position: fixed; color: var(--panel)";
  const [ink, background] = [svg.getBBox(), paint("fill", getComputedStyle(svg).color)];
  svg.remove();
  svg.removeAttribute("style");

  const [x, y] = [ink.x, ink.y].map((edge) => Math.floor(edge - MARGIN));
  const [width, height] = [ink.width, ink.height].map((side) => Math.ceil(side + 2 * MARGIN));
  svg.prepend(shape("rect", { x, y, width, height, ...background }));
  return set(svg, { width, height, viewBox: `${x} ${y} ${width} ${height}` });
}

function draw(element, parent) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || element.matches(CONTROLS)) return;
  if (element instanceof SVGSVGElement) return drawSvg(element, parent);
  if (style.opacity !== "1") parent = parent.appendChild(shape("g", { opacity: style.opacity }));
  const isVisible = style.visibility === "visible";
  if (isVisible) for (const box of element.getClientRects()) drawBox(box, style, parent);
  const isFolded = element.matches("details:not([open])");
  for (const child of isFolded ? element.querySelectorAll(":scope > summary") : element.childNodes) {
    if (child instanceof Element) draw(child, parent);
    else if (child instanceof Text && isVisible) drawText(child, style, parent);
  }
}

// `::before` and `::after` have no node to measure, so for a moment a copy takes their place.
function makeGeneratedContentReal(figure) {
  const placings = [];
  for (const element of figure.querySelectorAll(":not(svg, svg *)")) {
    for (const [pseudo, where] of [["::before", "prepend"], ["::after", "append"]]) {
      const style = getComputedStyle(element, pseudo);
      if (!style.content.startsWith('"')) continue;
      const standIn = Object.assign(document.createElement("span"), { textContent: style.content.slice(1, -1) });
      for (const name of style) standIn.style.setProperty(name, style.getPropertyValue(name));
      placings.push([element, where, standIn]);
    }
  }
  for (const [element, where, standIn] of placings) {
    element[where](standIn);
    element.classList.add(`stands-in-${where}`); // style.css then hides the original
  }
  return () => placings.forEach(([element, where, standIn]) => {
    standIn.remove();
    element.classList.remove(`stands-in-${where}`);
  });
}

// HTML: backgrounds, borders, inset rings and underlines, and text

function drawBox({ x, y, width, height }, style, parent) {
  if (!width || !height) return;
  const radius = parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith("%") ? width / 100 : 1);
  const rect = (inset, looks) => parent.append(shape("rect", {
    x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset,
    rx: Math.min(radius, height / 2), ...looks,
  }));
  const background = paint("fill", style.backgroundColor);
  if (background.fill !== "none") rect(0, background);
  for (const [from, to, colour] of bands(style.backgroundImage)) {
    rect(0, { x: x + from * width, width: (to - from) * width, ...paint("fill", colour) });
  }

  const pen = (colour, thickness, kind) => ({
    fill: "none", ...paint("stroke", colour), "stroke-width": thickness,
    "stroke-dasharray": { dashed: "5 3", dotted: `${thickness}` }[kind] ?? "none",
  });
  const sides = ["Top", "Right", "Bottom", "Left"].map((side) =>
    pen(style[`border${side}Color`], parseFloat(style[`border${side}Width`]), style[`border${side}Style`]));
  const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  const edge = (side, looks) => parent.append(shape("path", { d: `M${corners[side]}L${corners[side + 1]}`, ...looks }));
  const shows = (looks) => looks["stroke-width"] && looks.stroke !== "none";
  if (new Set(sides.map((looks) => JSON.stringify(looks))).size > 1) sides.forEach((looks, side) => shows(looks) && edge(side, looks));
  else if (shows(sides[0])) rect(sides[0]["stroke-width"] / 2, sides[0]);

  const shadow = style.boxShadow.match(/^(.*?\)) (\S+)px (\S+)px 0px (\S+)px inset/);
  if (!shadow) return;
  const [across, down, ring] = shadow.slice(2).map(Number);
  if (ring) rect(ring / 2, pen(shadow[1], ring));
  if (across) edge(across > 0 ? 3 : 1, pen(shadow[1], Math.abs(across)));
  if (down) edge(down > 0 ? 0 : 2, pen(shadow[1], Math.abs(down)));
}

// A bar that is drawn as `linear-gradient(to right, one 30%, other 0)`.
function bands(image) {
  const share = image.match(/^linear-gradient\(to right, .*?\) ([\d.]+)%/)?.[1] / 100;
  const [one, other] = image.match(COLOUR) ?? [];
  return share >= 0 ? [[0, share, one], [share, 1, other]] : [];
}

function drawText(node, style, parent) {
  const type = Object.fromEntries(TYPE.map((name) => [name, style.getPropertyValue(name)]));
  pixel.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const { fontBoundingBoxAscent: ascent } = pixel.measureText("x");
  const limit = style.textOverflow === "ellipsis" ? node.parentElement.getBoundingClientRect().right + 1 : Infinity;
  for (const { text, left, right, top } of linesOf(node, limit)) {
    const place = { x: (left + right) / 2, y: top + ascent, "text-anchor": "middle", ...keptTo(right - left, text) };
    const line = shape("text", { ...place, ...type, ...paint("fill", style.color) });
    if (style.fontFamily.endsWith("monospace")) set(line, { "font-family": "Consolas, Menlo, monospace" });
    if (style.textDecorationLine !== "none") set(line, { "text-decoration": style.textDecorationLine });
    parent.appendChild(line).textContent = text;
  }
}

function linesOf(node, limit) {
  const [lines, range] = [[], new Range()];
  for (const { 0: character, 1: space, index } of node.data.matchAll(/(?<=(\s?))\S/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (!height) continue;
    if (!line || top > line.top + height / 2) lines.push({ text: character, left, right, top });
    else if (right <= limit) Object.assign(line, { text: line.text + (space && " ") + character, right });
    else line.text = line.text.replace(/.$/u, "…");
  }
  return lines;
}

// Another font must not run into its neighbours. A short word would only look distorted.
function keptTo(width, text) {
  return text.length > 2 && width ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
}

// SVG: a copy, with what the style sheets said written into its attributes

function drawSvg(svg, parent) {
  const { x, y, width, height } = svg.getBoundingClientRect();
  const group = parent.appendChild(shape("g"));
  const copy = copied(svg, null, group);
  for (const name of ["transform", "version"]) copy.removeAttribute(name);
  group.append(set(copy, { x, y, width, height, overflow: "visible" }));
}

function copied(element, above, beneath) {
  const style = getComputedStyle(element);
  const isBlank = style.fill === "none" && style.stroke === "none" && !element.children.length;
  if (style.display === "none" || element.matches("script, style") || (isBlank && !element.closest("defs"))) return "";
  const copy = element.cloneNode();
  for (const { name } of [...copy.attributes]) {
    const isForThePage = /^(data-|aria-|(class|style|role|tabindex|cursor|pointer-events|font-family)$)/.test(name);
    if (isForThePage || INHERITED.includes(name)) copy.removeAttribute(name);
  }
  const isStretched = style.vectorEffect === "non-scaling-stroke";
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (name === "fill" || name === "stroke") set(copy, paint(name, value, style.getPropertyValue(`${name}-opacity`)));
    else if (!name.endsWith("-opacity") && (isStretched || value !== above?.getPropertyValue(name))) {
      copy.setAttribute(name, value.replaceAll(/px|"/g, ""));
    }
  }
  if (style.opacity !== "1") set(copy, { opacity: style.opacity });
  if (style.transform !== "none") set(copy, { transform: style.transform });
  if (element.matches("text:not([textLength], :has(*))")) set(copy, keptTo(element.getComputedTextLength(), element.textContent));
  if (isStretched) {
    beneath.append(unstretched(element, copy));
    return "";
  }
  for (const child of element.childNodes) {
    if (child instanceof SVGElement) copy.append(copied(child, style, beneath));
    else if (child instanceof Text) copy.append(child.data);
  }
  return copy;
}

// A line that keeps its thickness however its frame is stretched would stay thin on a large slide.
function unstretched(path, copy) {
  const [toWindow, length, steps] = [path.getScreenCTM(), path.getTotalLength(), 3000];
  const points = Array.from({ length: steps + 1 }, (_, step) => path.getPointAtLength((length * step) / steps).matrixTransform(toWindow));
  const turns = (a, b, c) => !a || !c || Math.abs((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)) > 1e-5;
  const corners = points.filter((point, at) => turns(points[at - 1], point, points[at + 1]));
  for (const name of ["vector-effect", "transform"]) copy.removeAttribute(name);
  return set(copy, { d: `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}` });
}

// Slide programs know only #rrggbb, so a canvas works out `color-mix` and the like.
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function paint(name, colour, opacity = 1) {
  if (colour === "none" || colour.startsWith("url")) return { [name]: colour.replace(/"[^#]*(#.*)"/, "$1") };
  const sample = (style) => {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = style;
    pixel.fillRect(0, 0, 1, 1);
    return [...pixel.getImageData(0, 0, 1, 1).data];
  };
  const alpha = (sample(colour)[3] / 255) * opacity;
  if (!alpha) return { [name]: "none" };
  const solid = sample(colour.replace(/ \/ [^)]*/, "").replace(/^(rgba\(.*),[^,]*\)/, "$1, 1)")).slice(0, 3);
  const hex = solid.map((part) => part.toString(16).padStart(2, "0")).join("");
  return { [name]: `#${hex}`, [`${name}-opacity`]: alpha };
}

function shape(name, attributes = {}) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, typeof value === "number" ? Number(value.toFixed(2)) : value);
  }
  return element;
}

if (!document.getElementById(buttons.id)) install();

"""Film the Translate page playing its opening example, for the README. Needs Chromium.

python -m benchmarks.demo
"""

import io

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import PROJECTOR
from benchmarks.server import chromium_path, serve
from smt.resources import ASSETS

FILM = ASSETS / "demo.gif"
WINDOW = PROJECTOR | {"height": 830}  # down to the chart's legend
STEP_MS, END_MS = 1500, 3000  # how long a picture stays
GLIDE_MS, GLIDE_FRAMES = 450, 4  # assets/clickable.js moves the words for this long

# Hold the next glides at their start, so that each frame can be taken at leisure.
_HOLD = """() => {
  const animate = Element.prototype.animate;
  window.glides = [];
  Element.prototype.animate = function (...given) {
    const glide = animate.apply(this, given);
    if (this.dataset.glide) glide.pause(), glides.push(glide);
    return glide;
  };
}"""
# The methods' BLEU scores are left out, since a rebuilt model would outdate them.
_NO_SCORES = "[data-testid=stRadio] [role=radiogroup] p span {display: none}"
_SEEK = "time => glides.forEach(glide => glide.currentTime = time)"


def film(page: Page) -> list[tuple[Image.Image, int]]:
    """Each frame and its milliseconds. The finished search comes first, to serve as a still."""
    page.wait_for_selector(".convergence svg")
    page.add_style_tag(content=_NO_SCORES)
    page.wait_for_timeout(1000)
    frames = [(_picture(page), END_MS)]
    page.evaluate(_HOLD)
    button = "First"
    while page.get_by_role("button", name=button).is_enabled():
        before = page.locator(".narration").inner_text()
        page.get_by_role("button", name=button).dispatch_event("click")
        page.wait_for_function(
            "old => document.querySelector('.narration').innerText != old", arg=before
        )
        page.wait_for_timeout(700)  # for the chart and the buttons
        for frame in range(1, GLIDE_FRAMES + 1):
            page.evaluate(_SEEK, GLIDE_MS * frame / GLIDE_FRAMES)
            stays = STEP_MS if frame == GLIDE_FRAMES else GLIDE_MS // GLIDE_FRAMES
            frames.append((_picture(page), stays))
        page.evaluate("glides.splice(0).forEach(glide => glide.finish())")
        button = "Next"
    return frames


def save(frames: list[tuple[Image.Image, int]]) -> None:
    """With one palette for all, a frame stores only what changed."""
    pictures, durations = zip(*frames, strict=True)
    width, height = pictures[0].size
    boxes = [(0, top, width, top + height) for top in range(0, height * len(pictures), height)]
    strip = Image.new("RGB", boxes[-1][2:])
    for picture, box in zip(pictures, boxes, strict=True):
        strip.paste(picture, box)
    first, *rest = map(strip.quantize(255).crop, boxes)
    first.save(FILM, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def _picture(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    with serve() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page(viewport=WINDOW)
        page.goto(server.url)
        save(film(page))
    print(f"Wrote {FILM}: {FILM.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()

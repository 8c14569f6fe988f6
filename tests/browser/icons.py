"""Renders static/icons/ from static/icon.svg. Run `python -m tests.browser.icons`."""

from playwright.sync_api import sync_playwright

from tests.support.programs import require
from tests.support.server import CHECKOUT

WOOD = "#e0b772"
# Side, margin and background. Phones cut their own shape, so their icons are filled to the edge.
ICONS = {
    "192": (192, 0, "none"),
    "512": (512, 0, "none"),
    "maskable": (512, 64, WOOD),
    "apple-touch": (180, 8, WOOD),
}

if __name__ == "__main__":
    static = CHECKOUT / "static"
    drawing = (static / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=require("chromium")).new_page()
        for name, (side, margin, background) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            page.set_content(f'<body style="margin:{margin}px;background:{background}">{drawing}')
            page.screenshot(path=static / "icons" / f"{name}.png", omit_background=True)

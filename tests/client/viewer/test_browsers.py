"""Pointer, keys and drawing, where browsers differ: in Chromium and in Firefox."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import ndimage

from tests.browser import views_on_screen
from tests.client.viewer.reading import ask, drag, measured, place_of, use

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("browser", ["chromium-headless-shell", "firefox"], indirect=True),
]
ELSEWHERE = (-30, -30, 10)


def test_the_views_are_worked_by_mouse_alone_and_by_keys_alone(page):
    start = ask(page, "views.centre")
    for _ in range(9):
        page.click("#zoom [value='1.25']")
    use(page, "pan")
    zoomed = ask(page, "views.centre")
    drag(page, place_of(page, (32, 20, 14)), (20, 0))
    panned = ask(page, "views.centre")
    page.keyboard.press("Control+ArrowUp")
    assert start != zoomed != panned != ask(page, "views.centre")
    for _ in range(30):
        page.keyboard.press("Shift+ArrowRight")
    assert ask(page, "views.tiles.every((tile) => tile.shows(views.cursor))")

    page.click("#lesions button[value='1.0']")  # an enhancing focus, while zoomed in elsewhere
    expect(page.locator("#sequences [value=t1c]")).to_have_attribute("aria-pressed", "true")
    assert ask(
        page, "views.callipers.lines.flat().every((end) => views.tiles[views.active].shows(end))"
    )
    page.click("#fit")
    assert ask(page, "[views.zoom, views.centre]") == [1, start]
    sizes = "[...document.body.querySelectorAll('*')].map((e) => parseFloat(getComputedStyle(e).fontSize))"  # noqa: E501
    assert min(page.evaluate(sizes)) >= 11


def test_sequences_side_by_side_the_subtraction_and_movable_callipers(page):
    page.click("#lesions button[value='1']")
    length, stage = (
        ask(page, "views.callipers.lengthOf(views.callipers.lines[0])"),
        page.locator("#stage").bounding_box(),
    )
    tile = "views.tiles[views.active]"
    end, other = ask(page, f"views.callipers.lines[0].map((end) => {tile}.pixelOf(end))")
    drag(page, np.add(end, (stage["x"], stage["y"])), np.subtract(other, end) / 2)
    moved = ask(page, "views.callipers.lengthOf(views.callipers.lines[0])")
    assert moved == pytest.approx(length / 2, abs=1)

    x, y = np.subtract(place_of(page, (32, 20, 14)), (stage["x"], stage["y"])).astype(int)
    ask(page, "views.active = 0")
    page.keyboard.press("h")
    page.click("#layouts [value=sequences]")
    ask(page, "views.setLayout('sequences')")
    t1, t1c, t2, flair = (view[y, x, 0] for view in views_on_screen(page))  # in the necrosis
    assert t2 > flair > t1c and t2 > t1 > 0
    page.click("#layouts [value=planes]")
    ask(page, "views.show('subtraction')")
    bright = np.argwhere(
        ndimage.binary_opening(views_on_screen(page)[0][..., 0] > 200, iterations=2)
    )
    np.testing.assert_allclose(np.median(bright, axis=0), (y, x), atol=8)


def test_a_gesture_previews_as_it_is_dragged_and_is_one_step(blank):
    page, marked = blank, "study.mask.labels.filter(Boolean).length"
    use(page, "reach", "oedema")
    x, y = place_of(page, (32, 41, 14))
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_selector("#stage[aria-busy=false]")
    sizes = []
    for pixels in (20, 150, 100):
        page.mouse.move(x + pixels, y)
        sizes.append(ask(page, marked))
    page.mouse.up()
    assert 0 < sizes[0] < sizes[2] < sizes[1]
    assert measured(page)["whole_tumour"] == pytest.approx(sizes[2] * 0.008)
    page.keyboard.press("]")
    assert measured(page)["whole_tumour"] > sizes[2] * 0.008
    page.click("#undo")
    assert measured(page)["whole_tumour"] == 0
    page.click("#redo")
    measured(page)
    expect(page.locator("#regions")).to_contain_text("→")
    page.click("#restore")
    expect(page.locator("#restore")).to_be_disabled()


def test_slips_of_the_hand_change_nothing_unseen(page):
    use(page, "brush", "core")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#tissues [value=core]")).to_have_attribute("aria-pressed", "true")
    x, y = place_of(page, ELSEWHERE)
    drag(page, (x, y), (30, 0))
    expect(page.locator("#lesion-count")).to_have_text("2")
    use(page, "erase")
    drag(page, (x + 4, y), (40, 0))  # leaves a crumb
    expect(page.locator("#lesion-count")).to_have_text("1")
    page.click("#undo")
    measured(page)
    page.get_by_label("Remove lesion 1", exact=True).dblclick(delay=250)
    measured(page)
    expect(page.locator("#lesion-count")).to_have_text("1")

    use(page, "brush", "cavity")
    place_of(page, (0, 0, 30))
    for _ in range(8):
        page.keyboard.press("+")
    drag(page, place_of(page, (0, 0, 30)), (500, 0))
    measured(page)
    tile = "views.tiles[0]"
    row = f"[...{tile}.sliceOf(study.mask.labels)]"
    columns = ask(
        page,
        f"{row}.flatMap((v, at) => v == 4 ? [at % {tile}.size[0]] : [])",
    )
    assert ask(page, f"{tile}.shows(views.cursor.with(0, {min(columns)}))")

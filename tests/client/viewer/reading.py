"""Working the page as a radiologist does."""

import numpy as np

MARKUP = "<img src=x onerror=alert(1)>"


def ask(page, expression):
    """About the open study's `views` and `study`."""
    script = f"async () => {{ const {{views, study}} = (await import(new URL('session.js', location))).session; return {expression}; }}"  # noqa: E501
    return page.evaluate(script)


def place_of(page, point):
    """Puts the cursor's slices through a point in RAS millimetres; gives it in the axial view."""
    rows = np.array(ask(page, "study.display.fromWorld"))
    voxel = (rows @ [*point, 1]).tolist()
    pixel = ask(page, f"(views.goTo({voxel}), views.tiles[0].pixelOf({voxel}))")
    stage = page.locator("#stage").bounding_box()
    return stage["x"] + pixel[0], stage["y"] + pixel[1]


def drag(page, start, by=(0, 0)):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
    page.mouse.up()


def measured(page):
    """The volumes, once every edit has been."""
    page.wait_for_selector("#stage:not([aria-busy=true])")
    page.wait_for_selector("aside[aria-busy=false]")
    return ask(page, "study.report.volumes_ml")


def use(page, tool, tissue=None):
    page.click(f"#tools [value={tool}]")
    if tissue:
        page.click(f"#tissues [value={tissue}]")


def add_reference(page, file, labels=""):
    page.set_input_files("#reference-file", file)
    page.select_option("#convention", labels)
    page.click("#use-reference")

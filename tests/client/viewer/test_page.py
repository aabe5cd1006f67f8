"""Opening, reading and saving on the page."""

import json
import shutil
import zipfile

import nibabel
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import ndimage

from gliomaseg.client.viewer import Source
from gliomaseg.contract import MriSequence, SourceFile
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import moved
from gliomaseg.core.phantom import Phantom, make_phantom
from gliomaseg.core.read import read_label_map
from tests.browser import drop, running_viewer, settle, views_on_screen
from tests.client.viewer.reading import (
    MARKUP,
    add_reference,
    ask,
    drag,
    measured,
    place_of,
    use,
)
from tests.dicom_fixtures import write_study
from tests.images import affine_of
from tests.small_model import small_service

pytestmark = pytest.mark.slow


def download(page, what):
    page.click("[popovertarget=downloads]")
    with page.expect_download() as caught:
        page.click(f"#downloads [value='{what}']")
    return caught.value


def labels_of(downloaded, tmp_path):
    downloaded.save_as(tmp_path / "mask.nii.gz")
    return read_label_map(SourceFile.at(tmp_path / "mask.nii.gz")).segmentation().labels


def blue(view):
    return (view[..., 2] - view[..., 0] > 70) & (view[..., 1] > view[..., 0] + 40)


def extent(mask):
    pieces, _ = ndimage.label(ndimage.binary_closing(mask, iterations=2), np.ones((3, 3)))
    points = np.argwhere(pieces == np.bincount(pieces[pieces > 0]).argmax())
    return np.array([points.min(axis=0), points.max(axis=0)])


def press_and_measure(page, key):
    page.keyboard.press(key)
    page.wait_for_selector("aside[aria-busy=false]")


@pytest.mark.with_3d_view
def test_the_outline_lies_on_the_tumour_and_the_patients_right_is_on_the_left(page):
    page.wait_for_selector("#render[data-study]")
    page.keyboard.press("ArrowUp")  # off the slice with the callipers
    outlined = views_on_screen(page)
    page.keyboard.press("h")
    plain = views_on_screen(page)
    page.keyboard.press("h")
    for with_outline, without in zip(outlined[:3], plain[:3], strict=True):
        bright = extent(ndimage.binary_opening(without.min(axis=2) > 170, iterations=2))
        np.testing.assert_allclose(extent(blue(with_outline)), bright, atol=7)
        # Right and anterior are to the left; anterior and superior are at the top.
        assert (bright.mean(axis=0) < np.array(without.shape[:2]) / 2 - 10).all()
    coloured = np.argwhere(np.ptp(outlined[3][:-70], axis=2) > 30)  # above the orientation cube
    assert coloured[:, 1].mean() < outlined[3].shape[1] / 2 - 10
    expect(page.locator("#lesions b").first).to_contain_text("right")


def test_the_axial_view_has_r_at_its_left_and_l_at_its_right(page):
    page.evaluate(
        """() => { const pen = document.querySelector("#marks").getContext("2d");
          const write = pen.fillText.bind(pen);
          window.firstX = {};
          pen.fillText = (text, x, y) => { firstX[text] ??= x; write(text, x, y); }; }"""
    )
    page.keyboard.press("ArrowDown")
    width = views_on_screen(page)[0].shape[1]
    places = page.evaluate("firstX")
    assert places["R"] < 20 and width - 20 < places["L"] < width


def test_names_stay_text(page):
    expect(page.locator("#name")).to_have_text(MARKUP)
    expect(page.locator("#sources")).to_contain_text(f"{MARKUP}_t2.nii.gz")
    assert page.locator("img").count() == 0


def test_a_lesion_shows_callipers_on_its_slice(page):
    def white_marks():
        return page.evaluate(
            """() => { const c = document.querySelector("#marks");
              const {data} = c.getContext("2d").getImageData(30, 30, c.width / 2 - 60, c.height / 2 - 60);
              return data.filter((red, at) => at % 4 == 0 && red > 200 && data[at + 2] > 200
                && data[at + 3] > 200).length; }"""  # noqa: E501
        )

    page.keyboard.press("PageUp")
    views_on_screen(page)
    without = white_marks()
    page.click("#lesions button[value='1']")
    views_on_screen(page)
    assert white_marks() > without + 60


def test_sequences_window_zoom_fill_and_uncertainty_change_the_picture(page):
    before = views_on_screen(page)[0]
    for key, ready in (
        ("2", "#sequences [value=t1c][aria-pressed=true]"),
        (">", "body"),
        ("+", "body"),
        ("o", "body"),
    ):
        page.keyboard.press(key)
        page.wait_for_selector(ready)
        before, earlier = views_on_screen(page)[0], before
        assert (np.abs(before - earlier).max(axis=2) > 4).sum() > 1000, key
    page.keyboard.press("o")
    page.keyboard.press("0")
    before = views_on_screen(page)[0]
    with page.expect_response("**/uncertainty?*") as caught:
        page.keyboard.press("u")
    assert max(caught.value.body()) > 200
    assert (views_on_screen(page)[0] != before).any(axis=2).sum() > 50


@pytest.mark.with_3d_view
def test_edits_are_measured_undone_saved_and_downloaded(page, out, tmp_path):
    start = labels_of(download(page, "segmentation.nii.gz"), tmp_path)
    lesions, volumes = page.locator("#lesions li").count(), page.inner_text("#regions")

    # A stroke right of centre and low in the axial view: the patient's left, posterior.
    stage = page.locator("#stage").bounding_box()
    x, y = stage["x"] + stage["width"] / 4 + 40, stage["y"] + stage["height"] / 4 + 40
    page.keyboard.press("b")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y)
    page.mouse.up()
    expect(page.locator("#lesions li")).to_have_count(lesions + 1)
    expect(page.locator("#lesions")).to_contain_text("left")
    assert blue(views_on_screen(page)[0])[int(y - stage["y"]) - 10 :, int(x) :].any()
    painted = labels_of(download(page, "segmentation.nii.gz"), tmp_path)
    added = nibabel.affines.apply_affine(
        start.grid.affine, np.argwhere(painted.array != start.array)
    )
    assert (added[:, :2] < -10).all() and np.ptp(added[:, 2]) == 0

    press_and_measure(page, "Control+z")
    assert page.inner_text("#regions") == volumes
    expect(page.locator("#edited")).to_have_text("edited")
    press_and_measure(page, "Control+y")
    page.keyboard.press("e")
    page.mouse.click(x - 3, y)
    page.wait_for_selector("aside[aria-busy=false]")
    page.get_by_label("Remove lesion 1", exact=True).click()
    expect(page.locator("#edited")).to_have_text("edited, not saved")

    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()

    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved in")
    expect(page.locator("#edited")).to_have_text("edited")
    (case,) = find_cases(out)
    saved = read_label_map(case.labelled_job().reference).segmentation().labels
    assert 0 < (saved.array > start.array).sum() < len(added)
    assert not saved.array[start.array > 0].any()
    np.testing.assert_array_equal(saved.grid.affine, start.grid.affine)
    reports = [
        json.loads((out / case.name / k / "report.json").read_text()) for k in ("model", "edited")
    ]
    assert [report["edited"] for report in reports] == [False, True]
    assert reports[1]["volumes_ml"]["whole_tumour"] == pytest.approx(
        (saved.array > 0).sum() * 0.008
    )
    assert "Edited:" in download(page, "report.html").path().read_text()

    page.set_input_files("#earlier-report", out / case.name / "model" / "report.json")
    expect(page.locator("#comparison tbody tr").first).to_contain_text("-65%")
    expect(page.locator("#comparison")).to_contain_text("pre-operative")


def test_a_drop_asks_about_unsaved_edits_and_shows_the_models_mask(page, folder):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.keyboard.press("b")
    page.click("#tissues [value=enhancing]")
    press_and_measure(page, "a")
    drop(page, folder)
    assert not settle(page)
    assert asked == ["Discard the unsaved edits?"]
    expect(page.locator("#edited")).to_be_hidden()
    expect(page.locator("#name")).to_have_text(MARKUP)
    expect(page.locator("#lesions b").first).to_contain_text("right")
    assert blue(views_on_screen(page)[0]).sum() > 100


def test_a_reference_is_named_shown_reported_replaced_and_removed(
    visit, serve, folder, turned, tmp_path
):
    page = visit(serve(Source(folder, "case")))
    add_reference(page, folder / f"{MARKUP}_truth.nii.gz")
    expect(page.locator("#reference-name")).to_have_text(f"{MARKUP}_truth.nii.gz")
    expect(page.locator("#show-reference")).to_be_checked()
    assert "Dice" in download(page, "report.html").path().read_text().replace("Expected Dice", "")
    shown = views_on_screen(page)[0]
    page.keyboard.press("r")
    assert ((shown != views_on_screen(page)[0]).any(axis=2) & (shown.min(axis=2) > 200)).sum() > 30

    outline = nibabel.Nifti1Image(np.uint8(turned.truth.labels.array > 0), turned.truth.grid.affine)
    outline.to_filename(tmp_path / "drawn.nii.gz")
    drop(page, tmp_path / "drawn.nii.gz", opens=False)  # the study stays, and it is offered
    page.select_option("#convention", "outline")
    page.click("#use-reference")
    expect(page.locator("#reference-name")).to_have_text("drawn.nii.gz")
    page.click("#remove-reference")
    expect(page.locator("#regions")).not_to_contain_text("Dice")


@pytest.mark.with_3d_view
def test_a_second_study_keeps_nothing_of_the_first(page, folder):
    page.set_viewport_size({"width": 1200, "height": 330})
    add_reference(page, folder / f"{MARKUP}_truth.nii.gz", "decathlon")
    expect(page.locator("#regions")).to_contain_text("Dice")
    page.click("#regions [name=tumour_core]")
    page.click("#regions [name=tumour_core]")
    use(page, "brush", "cavity")
    page.click("summary")
    assert page.evaluate("document.querySelector('aside').scrollTop") > 0
    drop(page, folder)
    assert not settle(page)
    assert page.evaluate("document.querySelector('aside').scrollTop") == 0
    expect(page.locator("#regions [name=tumour_core]")).to_have_text("outline")
    expect(page.locator("#tools [value=move]")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#convention")).to_have_value("")
    expect(page.locator("#reference-layer")).to_be_hidden()


def test_a_wrong_file_leaves_the_study_open_and_names_no_option(page, tmp_path):
    volumes = measured(page)
    (tmp_path / "letter.txt").write_text("Dear colleague")
    drop(page, tmp_path / "letter.txt")
    assert "letter.txt" in settle(page) and "--" not in settle(page)
    page.click("#back")
    use(page, "erase")
    drag(page, place_of(page, (32, 20, 14)))
    assert measured(page)["whole_tumour"] < volumes["whole_tumour"]


def test_the_page_works_through_a_service(visit, folder, out):
    with (
        small_service() as service,
        running_viewer(folder, "--server", service.address, "-o", out) as (url, _),
    ):
        page = visit(url)
        before = measured(page)
        use(page, "reach", "oedema")
        drag(page, place_of(page, (-30, -30, 10)), (120, 0))
        assert measured(page)["whole_tumour"] > before["whole_tumour"]


def test_a_painted_cavity_is_measured_apart_from_the_tumour(page):
    volumes, stage = page.inner_text("#regions"), page.locator("#stage").bounding_box()
    page.keyboard.press("b")
    page.click("#tissues [value=cavity]")
    page.mouse.click(stage["x"] + stage["width"] / 4 + 40, stage["y"] + stage["height"] / 4 + 40)
    expect(page.locator("#labels")).to_contain_text("cavity")
    assert page.inner_text("#regions") == volumes


def test_a_person_can_accept_a_doubtful_mask(page, tmp_path):
    faint = make_phantom(spacing=2, tumour_radius=7)
    drop(page, faint.save(tmp_path / "faint"))
    assert not settle(page)
    expect(page.locator("#warnings")).to_contain_text("Needs review")
    page.click("#accept")
    expect(page.locator("#warnings")).to_contain_text("A person has accepted")
    expect(page.locator("#warnings")).not_to_contain_text("Needs review")


def test_a_failure_is_told_and_the_sequences_can_be_chosen(page, folder, tmp_path):
    (tmp_path := tmp_path / "in").mkdir()
    for name, sequence in (("A_t1c", "t1c"), ("B_flair", "flair")):
        shutil.copy(folder / f"{MARKUP}_{sequence}.nii.gz", tmp_path / f"{name}.nii.gz")
    page.set_input_files("#files", sorted(tmp_path.iterdir()))
    page.wait_for_selector("body[data-state=failed]")
    assert "named like different cases" in settle(page)
    page.click("#choose-after-failure")
    page.select_option("#choices [name=t1c]", "A_t1c.nii.gz")
    page.select_option("#choices [name=flair]", "A_t1c.nii.gz")
    page.click("#segment-again")
    assert settle(page)
    page.click("#choose-after-failure")
    expect(page.locator("#choices [name=t1c]")).to_have_value("A_t1c.nii.gz")
    page.select_option("#choices [name=flair]", "B_flair.nii.gz")
    page.click("#segment-again")
    assert not settle(page)
    expect(page.locator("#warnings")).to_contain_text("no T2")
    expect(page.locator("#sequences [value=t2]")).to_be_disabled()


def test_a_dicom_folder_gives_dicom_results_and_its_series_can_be_changed(page, turned, tmp_path):
    images = {s: turned.images[s] for s in (MriSequence.T1C, MriSequence.T2, MriSequence.FLAIR)}
    drop(page, write_study(images, tmp_path / "scanner"))
    assert not settle(page)
    page.click("#choose")
    expect(page.locator("#choices [name=t1c]")).to_have_value("2")
    expect(page.locator("#choices [name=flair]")).to_have_value("4")
    page.select_option("#choices [name=t2]", "none")
    page.click("#segment-again")
    assert not settle(page)
    expect(page.locator("#sources")).to_contain_text("chosen")
    expect(page.locator("#sequences [value=t2]")).to_be_disabled()
    names = zipfile.ZipFile(download(page, "dicom.zip").path()).namelist()
    assert names and all(name.endswith(".dcm") for name in names)


def test_files_in_a_zip_can_be_chosen_and_saved_edits_are_asked_about(page, folder, tmp_path):
    drop(page, shutil.make_archive(tmp_path / "study", "zip", folder.parent))
    assert not settle(page)
    use(page, "brush", "cavity")
    press_and_measure(page, "a")
    page.click("#save")
    expect(page.locator("#toast")).to_contain_text("Saved in")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.click("#choose")
    expect(page.locator("#choices [name=t2]")).to_have_value(
        f"study.zip/{MARKUP}/{MARKUP}_t2.nii.gz"
    )
    page.select_option("#choices [name=t2]", "")
    page.click("#segment-again")
    assert not settle(page) and "edited mask" in asked[0]
    expect(page.locator("#sequences [value=t2]")).to_be_disabled()


def test_two_dates_lie_side_by_side_under_one_cursor(visit, serve, folder, tmp_path):
    earlier = make_phantom(spacing=2, tumour_at=(32, 20, 14), tumour_radius=16)
    motion = affine_of(degrees=(5, 0, -7), origin=(30, -20, 15))
    images = {sequence: moved(image, motion) for sequence, image in earlier.images.items()}
    before = Phantom(images, earlier.truth).save(tmp_path / "before")
    page = visit(serve(Source(folder, "now", earlier=before)))
    expect(page.locator("#stage")).to_have_attribute("data-layout", "dates")
    use(page, "brush")
    drag(page, place_of(page, (32, 20, 14)))
    at_cursor = "views.earlier.mask[study.mask.indexOf(views.cursor)]"
    assert ask(page, at_cursor) and not ask(page, "study.dirty")
    drag(page, place_of(page, (-32, 20, 14)))
    assert not ask(page, at_cursor)

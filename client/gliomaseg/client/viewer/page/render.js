import { LABELS, REGIONS } from "./anatomy.js";
import { $ } from "./dom.js";

const OPACITIES = { whole_tumour: 40, tumour_core: 255, enhancing_tumour: 255 };

/** The 3D view. It has a coarse volume and a canvas of its own, so it never slows the slices. */
export class Render {
  async open(study, styles) {
    this.study = null;
    if (!document.createElement("canvas").getContext("webgl2")) return;
    this.viewer ??= await start();
    const content = await (await study.call("coarse_scan")).arrayBuffer();
    const brain = await window.niivue.NVImage.new(content, "scan.nii", "gray");
    const [low, high] = study.display.windows[study.report.grid];
    // A rendered head shows the patient's face, so a study with its skull shows only the tumour.
    if (study.report.had_skull) brain.img.fill(low);
    brain.colormap = "glass";
    brain.cal_min = low;
    brain.cal_max = high;
    this.viewer.closeDrawing();
    this.viewer.volumes = [];
    this.viewer.addVolume(brain);
    this.viewer.createEmptyDrawing();
    this.study = study;
    this.update(styles);
    $("#render").dataset.study = study.id;
  }

  update(styles) {
    if (!this.study) return;
    const { mask, display } = this.study;
    const shown = REGIONS.filter((region) => styles[region.key] !== "off");
    const values = LABELS.map(
      (label) => REGIONS.indexOf(shown.findLast((region) => region.labels.includes(label))) + 1,
    );
    const [stepX, stepY, stepZ] = display.renderSteps;
    let at = 0;
    for (let z = 0; z < mask.shape[2]; z += stepZ) {
      for (let y = 0; y < mask.shape[1]; y += stepY) {
        const row = mask.indexOf([0, y, z]);
        for (let x = 0; x < mask.shape[0]; x += stepX) {
          this.viewer.drawBitmap[at++] = values[mask.labels[row + x]];
        }
      }
    }
    this.viewer.refreshDrawing(true);
  }
}

async function start() {
  const viewer = new window.niivue.Niivue({
    sliceType: window.niivue.SLICE_TYPE.RENDER,
    isOrientCube: true,
    dragAndDropEnabled: false,
    viewModeHotKey: "",
    clipPlaneHotKey: "",
    loadingText: "",
    logLevel: "error",
  });
  await viewer.attachToCanvas($("#render canvas"), false);
  // Under an opaque neighbour, Chromium's software compositor drops the wrong part of the slices.
  $("#render").style.backgroundColor = "transparent";
  const grey = [0, 70, 230];
  viewer.addColormap("glass", { R: grey, G: grey, B: grey, A: [0, 4, 10], I: [0, 40, 255] });
  const channel = (index) => [0, ...REGIONS.map((region) => region.rgb[index])];
  viewer.setDrawColormap({
    R: channel(0),
    G: channel(1),
    B: channel(2),
    A: [0, ...REGIONS.map((region) => OPACITIES[region.key])],
    I: [0, 1, 2, 3],
    labels: ["", "", "", ""],
  });
  // From the front and above, so that the patient's right is on the left here too.
  Object.assign(viewer.scene, {
    renderAzimuth: 180,
    renderElevation: 20,
    volScaleMultiplier: 1.25,
  });
  return viewer;
}

// All that belongs to the open study. Opening another replaces the whole of it.

import { REGIONS, transform } from "./anatomy.js";
import { Callipers } from "./callipers.js";
import { $, press, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { showReport, showStatus } from "./panel.js";
import { Render } from "./render.js";
import { Study } from "./study.js";
import { Views } from "./views.js";

const STYLES = ["outline", "fill", "off"];
const render = new Render();

export let session = null;

export async function openSession(description) {
  const study = new Study(description);
  const first = ["flair", "t2"].find((key) => key in study.report.sequences);
  await Promise.all([study.loadMask(), study.scan(first)]);
  session?.views.close();
  session = new Session(study);
  await session.start(first);
}

class Session {
  constructor(study) {
    this.study = study;
    this.views = new Views(study);
    this.editor = new Editor(this.views, () => this.#onEdit());
  }

  async start(sequence) {
    const { study, views } = this;
    const { lesions, not_assessed } = study.report;
    await views.show(sequence);
    for (const button of $("#sequences").children)
      button.disabled = !(button.value in study.display.types);
    $("#tissues [value=enhancing]").disabled = not_assessed.includes("enhancing_tumour");
    $("#tissues [value=core]").disabled = not_assessed.includes("tumour_core");
    for (const form of document.forms) form.reset();
    for (const details of document.querySelectorAll("details")) details.open = false;
    this.showPanel();
    $("aside").scrollTop = $("#lesions").scrollTop = 0;
    if (lesions.length) await this.goTo(lesions[0].diameters, "1");
    if (study.referenceName) await this.showLayer("reference", true);
    $("#layouts [value=dates]").hidden = !study.earlier;
    if (study.earlier) await views.setLayout("dates");
    if (study.earlier?.doubts.length) toast(study.earlier.doubts.join(" "), { seconds: 30 });
    views.drawNow();
    // The 3D view waits until the slices are on screen, and never shows an earlier study.
    delete $("#render").dataset.study;
    const openRender = () => session === this && render.open(study, views.styles);
    requestAnimationFrame(() => setTimeout(openRender, 50));
  }

  showPanel() {
    if (session !== this) return;
    showStatus(this.study);
    showReport(this);
  }

  /** Show a measurement, on the sequence that shows what it measures. */
  async goTo(diameters, value, isEnhancing = false) {
    const { views, study } = this;
    const suited = isEnhancing ? ["t1c", "subtraction"] : ["flair", "t2"];
    views.showCallipers(Callipers.of(diameters, study.display));
    views.hidden = false;
    press("#lesions", value);
    const sequence = suited.find((one) => one in study.display.types);
    if (sequence && !suited.includes(views.sequence)) await views.show(sequence);
  }

  nextMeasurement() {
    const buttons = [...$("#lesions").querySelectorAll("button[value]")];
    const shown = buttons.findIndex((button) => button.ariaPressed === "true");
    buttons[(shown + 1) % buttons.length]?.click();
  }

  remove(lesion) {
    // Until an edit is measured, the list shows lesions that may no longer be there.
    if (this.study.measuring || this.editor.waiting) return;
    this.editor.removeLesion(transform(this.study.display.fromMask, lesion.voxel));
  }

  nextStyle(region) {
    const { styles } = this.views;
    styles[region] = STYLES[(STYLES.indexOf(styles[region]) + 1) % STYLES.length];
    this.#onStyle();
  }

  toggleFill() {
    const { styles } = this.views;
    const style = Object.values(styles).includes("fill") ? "outline" : "fill";
    for (const { key } of REGIONS) if (styles[key] !== "off") styles[key] = style;
    this.#onStyle();
  }

  async showLayer(layer, shown) {
    $(`#show-${layer}`).checked = shown;
    this.views.layers[layer] = shown && (await this.study.voxels(layer));
    this.views.redraw("marks");
  }

  #onStyle() {
    for (const button of $("#regions").querySelectorAll("button"))
      button.textContent = this.views.styles[button.name];
    this.views.redraw("marks");
    render.update(this.views.styles);
  }

  async #onEdit() {
    const { study, views } = this;
    study.noteEdit();
    views.callipers = null;
    views.redraw("marks");
    showStatus(study);
    await study.sync();
    if (session !== this || study.measuring) return;
    this.showPanel();
    render.update(views.styles);
  }
}

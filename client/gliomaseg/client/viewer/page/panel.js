// The side panel: volumes, lesions, and where each sequence came from.

import { REGIONS, SEQUENCES } from "./anatomy.js";
import { $, element } from "./dom.js";

function ml(volume) {
  if (volume === null) return "not assessed";
  return volume > 0 && volume < 0.01 ? "<0.01 ml" : `${volume.toFixed(volume < 1 ? 2 : 1)} ml`;
}

const ABSENCES = ["no_tumour", "region_empty"];
const items = (texts) => texts.map((text) => element("li", {}, text));

export function showReport({ report, name }, styles, actions) {
  $("#name").textContent = name;
  // An edit may have added a lesion since the model's notes were made.
  const notes = report.notes.filter(
    ({ code, region }) => !ABSENCES.includes(code) || !report.volumes_ml[region ?? "whole_tumour"],
  );
  const flags = report.flags.map(({ message }) => `Needs review. ${message}`);
  $("#warnings").replaceChildren(...items([...flags, ...notes.map(({ message }) => message)]));
  $("#regions").replaceChildren(
    ...REGIONS.map((region) => regionRow(region, report, styles, actions)),
  );
  const { oedema, necrosis, cavity } = report.label_volumes_ml;
  const resected = cavity ? `, cavity ${ml(cavity)}` : "";
  $("#labels").textContent = `Oedema ${ml(oedema)}, non-enhancing core ${ml(necrosis)}${resected}`;
  const { lesions, lesion_count: count } = report;
  $("#lesion-count").textContent =
    count > lesions.length ? `largest ${lesions.length} of ${count}` : count;
  $("#lesions").replaceChildren(...lesions.map((lesion) => lesionItem(lesion, actions)));
  $("#sources").replaceChildren(
    ...Object.entries(SEQUENCES).flatMap(([key, shown]) => {
      const { source = "none", reason, series } = report.sequences[key] ?? {};
      const brief = source.startsWith(`${name}/`) ? source.slice(name.length + 1) : source;
      const why = element("small", {}, series ? reason : "");
      return [element("dt", {}, shown), element("dd", { title: source }, brief, why)];
    }),
  );
  const { id, hash, source, licence } = report.model;
  const credit = source ? [`Source: ${source}`, `Licence: ${licence}`] : [];
  const model = `Model ${id} (${hash.slice(0, 12)})`;
  $("#steps").replaceChildren(...items([...report.steps, model, ...credit]));
}

function regionRow({ key, name, rgb }, report, styles, actions) {
  const swatch = element("i");
  swatch.style.background = `rgb(${rgb})`;
  const style = element(
    "select",
    { ariaLabel: `Show ${name} as`, onchange: () => actions.setStyle(key, style.value) },
    ...["outline", "fill", "off"].map(
      (value) => new Option(value, value, false, value === styles[key]),
    ),
  );
  const dice = report.scores?.[key]?.dice;
  const score = element("small", {}, dice === undefined ? "" : `Dice ${dice.toFixed(3)}`);
  const volume = report.volumes_ml[key];
  const isCut = volume !== null && report.flags.some(({ code }) => code === "tumour_at_edge");
  return element(
    "tr",
    {},
    element("td", {}, swatch, name),
    element("td", {}, `${isCut ? "at least " : ""}${ml(volume)}`, score),
    element("td", {}, style),
  );
}

function lesionItem(lesion, actions) {
  const measurement = (name, diameters, value) => {
    const { longest_mm, perpendicular_mm, plane, slice, measurable } = diameters;
    return element(
      "button",
      { type: "button", value, onclick: () => actions.goTo(diameters, value) },
      element("span", {}, name),
      element("span", {}, `${longest_mm.toFixed(1)} × ${perpendicular_mm.toFixed(1)} mm`),
      element("small", {}, `${plane} ${slice}, ${measurable ? "measurable" : "not measurable"}`),
    );
  };
  const title = [`Lesion ${lesion.number}`, lesion.side, ml(lesion.volumes_ml.whole_tumour)];
  const remove = element(
    "button",
    { type: "button", className: "link", ariaLabel: `Remove lesion ${lesion.number}` },
    "Remove",
  );
  remove.onclick = () => actions.remove(lesion);
  const heading = element("b", {}, title.filter(Boolean).join(", "));
  heading.onclick = () => actions.goTo(lesion.diameters, `${lesion.number}`);
  return element(
    "li",
    {},
    element("p", {}, heading, remove),
    measurement("Whole lesion", lesion.diameters, `${lesion.number}`),
    ...lesion.enhancing_foci.map((focus, at) =>
      measurement(`Enhancing, ${ml(focus.volume_ml)}`, focus.diameters, `${lesion.number}.${at}`),
    ),
  );
}

export function showComparison({ rows, notes }) {
  const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  $("#comparison tbody").replaceChildren(...rows.map(row));
  $("#comparison ul").replaceChildren(...items(notes));
  $("#comparison").showModal();
}

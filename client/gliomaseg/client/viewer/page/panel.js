// The side panel: volumes, lesions, and where each sequence came from.

import { REGIONS, SEQUENCES } from "./anatomy.js";
import { $, element } from "./dom.js";

function ml(volume) {
  if (volume === null) return "not assessed";
  return volume > 0 && volume < 0.01 ? "<0.01 ml" : `${volume.toFixed(volume < 1 ? 2 : 1)} ml`;
}

const ABSENCES = ["no_tumour", "region_empty"];
const ADVICE = {
  pieces_left_out: " Uncertainty shows them.",
  only_doubtful_pieces: " Uncertainty shows them.",
  labels_in_doubt: " Use Replace to read the reference by another.",
};
const items = (texts) => texts.map((text) => element("li", {}, text));

export function showStatus(study) {
  $("#edited").hidden = !study.report.edited && !study.dirty;
  $("#edited").textContent = study.dirty ? "edited, not saved" : "edited";
  $("#accept").hidden = !study.canAccept || study.inWorklist;
  $("#save").classList.toggle("due", study.dirty);
  $("#undo").disabled = !study.mask.canUndo;
  $("#redo").disabled = !study.mask.canRedo;
  $("#restore").disabled = !study.report.edited;
  $("aside").ariaBusy = study.measuring;
  $("#reference-layer").hidden = $("#show-reference").disabled = !study.referenceName;
  $("#reference-name").textContent = study.referenceName;
  $("#add-reference").hidden = Boolean(study.referenceName);
  $("#download-dicom").hidden = !study.hasDicom;
  $("#choose").hidden = !study.choices.options.length;
}

export function showReport(session) {
  const { report, name, choices } = session.study;
  const canChoose = choices.options.length > 0;
  const advice = { ...ADVICE, sequence_in_doubt: canChoose ? " Use Change, under Sequences." : "" };
  $("#name").textContent = name;
  // An edit may have added a lesion since the model's notes were made.
  const notes = report.notes.filter(
    ({ code, region }) => !ABSENCES.includes(code) || !report.volumes_ml[region ?? "whole_tumour"],
  );
  const flags = report.flags.map(
    ({ code, message }) => `Needs review. ${message}${advice[code] ?? ""}`,
  );
  $("#warnings").replaceChildren(
    ...items([...flags, ...notes.map(({ code, message }) => message + (advice[code] ?? ""))]),
  );
  $("#regions").replaceChildren(...REGIONS.map((region) => regionRow(region, session)));
  const { oedema, necrosis, cavity } = report.label_volumes_ml;
  const resected = cavity ? `, cavity ${ml(cavity)}` : "";
  $("#labels").textContent = `Oedema ${ml(oedema)}, non-enhancing core ${ml(necrosis)}${resected}`;
  const { lesions, lesion_count: count } = report;
  $("#lesion-count").textContent =
    count > lesions.length ? `largest ${lesions.length} of ${count}` : count;
  $("#lesions").replaceChildren(...lesions.map((lesion) => lesionItem(lesion, session)));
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

function diceText({ report, modelScores, diceWithModel }, region) {
  const [now, before] = [report.scores, modelScores].map((all) => all?.[region]?.dice.toFixed(3));
  if (!report.edited) return now ? `Dice ${now}` : "";
  if (now) return `Dice ${before ?? "–"} → ${now}`;
  return `Dice ${diceWithModel[region].toFixed(3)} with model`;
}

function regionRow({ key, name, rgb }, session) {
  const { report } = session.study;
  const swatch = element("i");
  swatch.style.background = `rgb(${rgb})`;
  const style = element(
    "button",
    { type: "button", name: key, title: "Outline, fill or off" },
    session.views.styles[key],
  );
  style.onclick = () => session.nextStyle(key);
  const score = element("small", {}, diceText(session.study, key));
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

function lesionItem(lesion, session) {
  const measurement = (name, diameters, value, isEnhancing) => {
    const number = session.study.numberOf(diameters.axis, diameters.slice);
    const { longest_mm, perpendicular_mm, plane, measurable } = diameters;
    return element(
      "button",
      { type: "button", value, onclick: () => session.goTo(diameters, value, isEnhancing) },
      element("span", {}, name),
      element("span", {}, `${longest_mm.toFixed(1)} × ${perpendicular_mm.toFixed(1)} mm`),
      element("small", {}, `${plane} ${number}, ${measurable ? "measurable" : "not measurable"}`),
    );
  };
  const site = [lesion.side, lesion.location?.lobe];
  const title = [
    `Lesion ${lesion.number}`,
    site.filter(Boolean).join(" "),
    ml(lesion.volumes_ml.whole_tumour),
  ];
  const remove = element(
    "button",
    { type: "button", className: "link", ariaLabel: `Remove lesion ${lesion.number}` },
    "Remove",
  );
  // A double click's second half would land on the lesion that has moved up.
  remove.onclick = ({ detail: clicks }) => clicks < 2 && session.remove(lesion);
  const heading = element("b", {}, title.filter(Boolean).join(", "));
  heading.onclick = () => session.goTo(lesion.diameters, `${lesion.number}`);
  return element(
    "li",
    {},
    element("p", {}, heading, remove),
    measurement("Whole lesion", lesion.diameters, `${lesion.number}`),
    ...lesion.enhancing_foci.map((focus, at) =>
      measurement(
        `Enhancing, ${ml(focus.volume_ml)}`,
        focus.diameters,
        `${lesion.number}.${at}`,
        true,
      ),
    ),
  );
}

export function showComparison({ rows, notes }) {
  const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  $("#comparison tbody").replaceChildren(...rows.map(row));
  $("#comparison ul").replaceChildren(...items(notes));
  $("#comparison").showModal();
}

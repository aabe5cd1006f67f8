// Getting a study in: dropping or picking files, progress, and the choice of sequences.

import { SEQUENCES } from "./anatomy.js";
import { request, segment, upload } from "./api.js";
import { $, element, onPicked, toast } from "./dom.js";

const STAGES = {
  queued: "Waiting for the service",
  uploading: "Sending to the service",
  reading: "Reading the images",
  identifying: "Identifying the sequences",
  stripping: "Finding the brain",
  aligning: "Aligning the sequences",
  preparing: "Preparing the images",
  segmenting: "Segmenting",
  measuring: "Measuring",
  writing: "Writing the results",
};

/** `show` displays a segmented study; `current` gives the one on display, if any. */
export async function startOpening({ show, current }) {
  let choices;

  async function open(work) {
    if (document.body.dataset.state === "opening") return toast("A study is still opening.");
    const discard = current()?.dirty ? current().revision : null;
    if (discard && !confirm("Discard the unsaved edits?")) return;
    setState("opening", "Opening");
    try {
      const state = await work(discard);
      // A tab that was refused for being out of date must not take over the other's study.
      const isOurs = !choices || !state.error || state.choices?.source === choices.source;
      choices = isOurs ? state.choices : null;
      if (state.error) throw new Error(state.error);
      await show(state.study);
      setState(state.study ? "ready" : "empty", "Drop a study here");
    } catch (error) {
      setState("failed", "This study cannot be opened", error.message);
      $("#choose-after-failure").hidden = !choices?.options.length;
    }
    $("#choose").hidden = !choices?.options.length;
  }

  const openFiles = (listing) =>
    open(async (discard) => {
      choices = null;
      const files = await listing;
      const line = showStage("Loading the files");
      const batch = await upload(files, (sent) => {
        line.textContent = `Loading the files: ${sent} of ${files.length}`;
      });
      await show(null);
      return segment({ batch, discard }, showStage);
    });

  const named = (files) => files.map((file) => [file.webkitRelativePath || file.name, file]);
  for (const kind of ["files", "folder"]) {
    $(`#open-${kind}`).onclick = () => $(`#${kind}`).click();
    onPicked(`#${kind}`, (files) => openFiles(named(files)));
  }
  for (const type of ["dragover", "dragleave", "drop"]) {
    const onDrag = (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length)
        openFiles(dropped(event.dataTransfer));
    };
    addEventListener(type, onDrag, { capture: true });
  }

  $("#choose").onclick = $("#choose-after-failure").onclick = () =>
    showChooser(choices, current()?.report.sequences ?? {});
  $("#segment-again").onclick = () => {
    const selects = [...$("#choices").querySelectorAll("select")].filter(({ value }) => value);
    const chosen = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
    $("#chooser").close();
    open(async (discard) => {
      await show(null);
      return segment({ source: choices.source, chosen, discard }, showStage);
    });
  };

  await open(async () => {
    const state = await (await request("state")).json();
    if (!state.choices || state.study) return state;
    return segment({ source: state.choices.source }, showStage);
  });
}

function setState(state, title, failure = "") {
  document.body.dataset.state = state;
  $("#invitation").textContent = title;
  $("#failure").textContent = failure;
  $("#hint").hidden = state !== "empty";
  $("#choose-after-failure").hidden = true;
  $("#stages").replaceChildren();
}

function showStage(stage) {
  const text = STAGES[stage] ?? stage;
  const line = [...$("#stages").children].find((item) => item.textContent === text);
  return $("#stages").appendChild(line ?? element("li", {}, text));
}

function showChooser({ kind, options }, taken) {
  const rows = Object.entries(SEQUENCES).map(([name, shown]) => {
    const current = taken[name]?.series ?? taken[name]?.source;
    const select = element(
      "select",
      { name },
      new Option(kind === "series" ? "Find it automatically" : "None", ""),
      ...options.map(([value, text]) => new Option(text, value, false, value === current)),
    );
    return element("label", {}, shown, select);
  });
  $("#choices").replaceChildren(...rows);
  $("#chooser").showModal();
}

/** `[name, file]` pairs. A drop's items must be taken before the first await. */
async function dropped({ items }) {
  const found = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()])
    .map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : [[file.name, file]]));
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    // Browsers give a folder's entries a hundred at a time.
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) return (await Promise.all(found)).flat();
    found.push(...entries.map(filesUnder));
  }
}

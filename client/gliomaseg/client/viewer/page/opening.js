// Getting a study in: dropping or picking files, progress, and the choice of sequences.

import { SEQUENCES } from "./anatomy.js";
import { request, segment, upload } from "./api.js";
import { $, element, onPicked, toast } from "./dom.js";
import { offerReference } from "./reference.js";
import { openSession, session } from "./session.js";
import { showWorklist, startWorklist } from "./worklist.js";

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

const MAY_BE_A_MASK = /\.(nii(\.gz)?|nrrd|mha|dcm)$/i;

/** `work` gets the revision that may be discarded, and gives the server's new state. */
async function open(
  work,
  question = "Discard the unsaved edits?",
  isAtRisk = session?.study.dirty,
) {
  if (document.body.dataset.state === "opening") return toast("A study is still opening.");
  if (isAtRisk && !confirm(question)) return;
  setState("opening", "Opening");
  let state = {};
  try {
    await session?.study.sync().catch(() => {});
    state = await work(session?.study.revision);
    if (state.error) throw new Error(state.error);
    if (state.study) await openSession(state.study);
    setState(session ? "ready" : "empty", state.worklist ? "Choose a case" : "Drop a study here");
  } catch (error) {
    setState("failed", "This study cannot be opened", error.message);
    const { choices } = state.study ?? {};
    const failed = state.unopened ?? (state.again && choices);
    $("#choose-after-failure").hidden = !failed?.options?.length;
    $("#choose-after-failure").onclick = () => showChooser(failed);
    $("#back").hidden = !session;
  }
  if (state.worklist) showWorklist(state.worklist);
}

const openCase = (name) => open((discard) => segment({ case: name, discard }, showStage));

const openFiles = (files) =>
  open(async (discard) => {
    const line = showStage("Loading the files");
    const batch = await upload(files, (sent) => {
      line.textContent = `Loading the files: ${sent} of ${files.length}`;
    });
    return segment({ batch, discard }, showStage);
  });

/** One file that is dropped on an open study is more often a mask than a study. */
function takeDropped(files) {
  const [[name, file]] = files;
  const isAlone = files.length === 1 && MAY_BE_A_MASK.test(name);
  if (isAlone && document.body.dataset.state === "ready")
    return offerReference(file, () => openFiles(files));
  return openFiles(files);
}

function segmentAgain(source) {
  const selects = [...$("#choices").querySelectorAll("select")].filter(({ value }) => value);
  const chosen = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
  const order = { source, chosen, trustNames: $("#trust-names").checked };
  const work = async (discard) => ({
    ...(await segment({ ...order, discard }, showStage)),
    again: true,
  });
  $("#chooser").close();
  if (source !== session?.study.choices.source) return open(work);
  const { dirty, report } = session.study;
  return open(work, "Replace the edited mask with the model's new one?", dirty || report.edited);
}

export async function startOpening() {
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
        dropped(event.dataTransfer).then((files) => files.length && takeDropped(files));
    };
    addEventListener(type, onDrag, { capture: true });
  }
  $("#choose").onclick = () => showChooser(session.study.choices);
  $("#back").onclick = () => setState("ready", "");
  startWorklist(openCase);

  await open(async () => {
    const state = await (await request("state")).json();
    showWorklist(state.worklist);
    if (state.study) return state;
    if (state.unopened) return segment({ source: state.unopened.source }, showStage);
    return state.worklist?.next ? segment({ case: state.worklist.next }, showStage) : state;
  });
}

function setState(state, title, failure = "") {
  document.body.dataset.state = state;
  $("#invitation").textContent = title;
  $("#failure").textContent = failure;
  $("#hint").hidden = state !== "empty";
  $("#choose-after-failure").hidden = $("#back").hidden = true;
  $("#stages").replaceChildren();
}

function showStage(stage) {
  const text = STAGES[stage] ?? stage;
  const line = [...$("#stages").children].find((item) => item.textContent === text);
  return $("#stages").appendChild(line ?? element("li", {}, text));
}

function showChooser({ source, kind, options, chosen, trustNames }) {
  const rows = Object.entries(SEQUENCES).map(([name, shown]) => {
    const select = element(
      "select",
      { name },
      new Option(kind === "series" ? "Find it automatically" : "None", ""),
      ...options.map(([value, text]) => new Option(text, value, false, value === chosen[name])),
    );
    return element("label", {}, shown, select);
  });
  $("#choices").replaceChildren(...rows);
  $("#trust-names").checked = trustNames;
  $("#trust").hidden = kind === "series";
  $("#segment-again").onclick = () => segmentAgain(source);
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

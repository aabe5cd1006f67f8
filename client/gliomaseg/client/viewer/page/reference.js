// Adding, replacing and removing the reference.

import { $, onPicked, toast } from "./dom.js";
import { session } from "./session.js";

async function change(route, query, file) {
  const changed = session;
  toast("Scoring…", { seconds: 600 });
  await changed.study.change(route, query, file);
  toast("");
  changed.showPanel();
  if (changed === session) await changed.showLayer("reference", Boolean(file));
}

/** Ask for the file's convention. With `openInstead`, it may be opened as a study too. */
export function offerReference(file, openInstead) {
  $("#reference-dialog form").reset();
  $("#reference-offered").textContent = file.name;
  $("#open-instead").hidden = !openInstead;
  $("#open-instead").onclick = () => {
    $("#reference-dialog").close();
    openInstead();
  };
  $("#use-reference").onclick = () => {
    $("#reference-dialog").close();
    const query = { batch: crypto.randomUUID(), name: file.name, labels: $("#convention").value };
    return change("reference", query, file);
  };
  $("#reference-dialog").showModal();
}

export function startReference() {
  $("#add-reference").onclick = $("#replace-reference").onclick = () =>
    $("#reference-file").click();
  $("#remove-reference").onclick = () => change("remove_reference");
  onPicked("#reference-file", ([file]) => offerReference(file));
}

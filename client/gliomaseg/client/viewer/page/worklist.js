// The cases of a cohort, and the verdict on each.

import { $, element, toast } from "./dom.js";
import { session } from "./session.js";

let openCase;

export function showWorklist(worklist) {
  $("#worklist").hidden = !worklist;
  if (!worklist) return;
  const shown = session?.study.inWorklist && session.study.name;
  const item = ({ name, reasons, verdict }) => {
    const button = element(
      "button",
      { type: "button", value: name, ariaPressed: name === shown, onclick: () => openCase(name) },
      element("b", {}, name),
      element("em", {}, verdict ?? ""),
      element("small", { title: reasons.join("\n") }, reasons.join(" ")),
    );
    return element("li", {}, button);
  };
  const done = worklist.cases.filter(({ verdict }) => verdict).length;
  $("#progress").textContent = `${done} of ${worklist.cases.length}`;
  $("#cases").replaceChildren(...worklist.cases.map(item));
  $("#cases [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  $("#decisions").disabled = !shown;
}

export function startWorklist(open) {
  openCase = open;
  $("#decisions").onclick = async ({ target: { value: decision }, detail: clicks }) => {
    // A second click would pass judgement on the next case, unseen.
    if (!decision || clicks > 1 || document.body.dataset.state !== "ready") return;
    $("#decisions").disabled = true;
    const { worklist } = await session.study.save(decision).finally(() => {
      $("#decisions").disabled = false;
    });
    session.showPanel();
    showWorklist(worklist);
    if (worklist.next) return openCase(worklist.next);
    toast("Every case has a verdict. Run the cohort again to measure the corrected masks.");
  };
}

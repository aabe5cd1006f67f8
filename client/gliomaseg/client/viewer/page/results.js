// Getting things out: saving, downloads and the comparison.

import { $, element, onPicked, toast } from "./dom.js";
import { showComparison } from "./panel.js";
import { session } from "./session.js";
import { showWorklist } from "./worklist.js";

const UNTIL_DONE = { seconds: 600 };

export function startResults() {
  $("#save").onclick = async () => {
    toast("Saving…", UNTIL_DONE);
    const { folder, worklist } = await session.study.save();
    toast(`Saved in ${folder}`);
    session.showPanel();
    showWorklist(worklist);
  };

  $("#downloads").onclick = async ({ target: { value: what } }) => {
    if (!what) return;
    const { study } = session;
    $("#downloads").hidePopover();
    toast("Preparing the download…", UNTIL_DONE);
    await study.sync();
    const href = URL.createObjectURL(await (await study.call("download", { what })).blob());
    const download = `${study.name}_${study.report.edited ? "edited_" : ""}${what}`;
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    toast("");
  };

  $("#compare").onclick = () => $("#earlier-report").click();
  onPicked("#earlier-report", async ([file]) => {
    await session.study.sync();
    showComparison(await (await session.study.call("compare", { name: file.name }, file)).json());
  });
}

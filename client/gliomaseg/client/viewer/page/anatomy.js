export const SEQUENCES = { t1: "T1", t1c: "T1c", t2: "T2", flair: "FLAIR" };
export const SCANS = { ...SEQUENCES, subtraction: "T1c − T1" };

// Outermost first, in Okabe-Ito colours. `labels` starts with the one no inner region has.
export const REGIONS = [
  { key: "whole_tumour", name: "Whole tumour", labels: [2, 1, 3], rgb: [86, 180, 233] },
  { key: "tumour_core", name: "Tumour core", labels: [1, 3], rgb: [240, 228, 66] },
  { key: "enhancing_tumour", name: "Enhancing", labels: [3], rgb: [213, 94, 0] },
];

// Of a resection. It lies outside every region.
export const CAVITY = { labels: [4], rgb: [204, 121, 167] };
export const LABELS = [0, 1, 2, 3, 4];
export const TISSUE_LABELS = { healthy: 0, core: 1, oedema: 2, enhancing: 3, cavity: 4 };

// The RAS axes that run leftwards, upwards, and through the screen; and the
// letters at the left, right, top and bottom, as radiologists hang them.
export const PLANES = [
  { name: "axial", axes: [0, 1, 2], letters: "RLAP" },
  { name: "coronal", axes: [0, 2, 1], letters: "RLSI" },
  { name: "sagittal", axes: [1, 2, 0], letters: "APSI" },
];

export const transform = (rows, [x, y, z]) => rows.map(([a, b, c, d]) => a * x + b * y + c * z + d);

export const STRONGEST = 254;

/** What a gesture would change. Any strength can be tried without asking the server again. */
export class Proposal {
  #indices = [];
  #levels = [];

  /** `levels` has the least strength at which each voxel of the box changes. */
  constructor(levels, [[x0, x1], [y0, y1], [z0, z1]], mask) {
    let at = 0;
    for (let z = z0; z < z1; z++) {
      for (let y = y0; y < y1; y++) {
        const row = mask.indexOf([0, y, z]);
        for (let x = x0; x < x1; x++, at++) {
          if (levels[at] > STRONGEST) continue;
          this.#indices.push(row + x);
          this.#levels.push(levels[at]);
        }
      }
    }
  }

  indicesAt(strength) {
    return this.#indices.filter((_, at) => this.#levels[at] <= strength);
  }
}

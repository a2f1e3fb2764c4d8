import { expose } from "comlink";
import { displayed } from "../file-text.js";
import { build, importFile } from "./build.js";
import { core, start } from "./core.js";
import { serialise } from "./formats.js";
import { explain, grid, homePageAccess, resultsAsCsv } from "./grid.js";
import { readPolicyFile } from "./policy-file.js";
import { review } from "./review.js";
import { readLogs, trafficReport } from "./traffic.js";
import { readUrlFile } from "./urls.js";

const service = {
  start,
  build,
  serialise,
  highlight: (file: Uint8Array) => core.lines(displayed(file)),
  diff: (before: Uint8Array, after: Uint8Array) => core.diff(before, after),
  review,
  fix: (file: Uint8Array) => core.fix(file),
  importFile,
  homePageAccess,
  grid,
  explain,
  resultsAsCsv,
  readUrlFile,
  readPolicyFile,
  readLogs,
  trafficReport,
};

export type Service = typeof service;

expose(service);

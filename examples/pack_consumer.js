// Tests a JavaScript evaluator against a pack from `detoracle generate FOLDER --format coco`. It needs no Python.
//
//   node pack_consumer.js FOLDER [MODULE]
//
// MODULE exports `evaluate(gt, dt)`, which returns figures by name. The default is evaluator.js, beside this file.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const TOLERANCE = 1e-9;

function differences(folder, evaluate) {
  const [gt, dt, expected] = ["gt", "dt", "expected"].map((name) =>
    JSON.parse(fs.readFileSync(path.join(folder, `${name}.json`), "utf8")),
  );
  const actual = evaluate(gt, dt);
  const names = Object.keys(expected.figures).filter((name) => name in actual);
  if (names.length === 0) return ["none of the figures was returned"];
  const agree = (a, b) => (a === null || b === null ? a === b : Math.abs(a - b) <= TOLERANCE);
  return names
    .filter((name) => !agree(actual[name], expected.figures[name]))
    .map((name) => `${name}: expected ${expected.figures[name]}, got ${actual[name]}`);
}

function main(pack, module = path.join(__dirname, "evaluator.js")) {
  const { evaluate } = require(path.resolve(module));
  const { cases, signature } = JSON.parse(fs.readFileSync(path.join(pack, "manifest.json"), "utf8"));
  let failed = 0;
  for (const { name, title } of cases) {
    const found = differences(path.join(pack, name), evaluate);
    if (found.length > 0) {
      failed += 1;
      console.log(`${name}: ${title}\n  ${found.join("\n  ")}`);
    }
  }
  console.log(`${cases.length - failed} of ${cases.length} cases pass: ${signature}`);
  return failed ? 1 : 0;
}

if (process.argv.length < 3) console.error("Usage: node pack_consumer.js FOLDER [MODULE]");
process.exitCode = process.argv.length < 3 ? 2 : main(...process.argv.slice(2));

// Tests a JavaScript evaluator against a pack from `detoracle generate FOLDER --format coco`. It needs no Python.
//
//   node pack_consumer.js FOLDER [MODULE]
//
// MODULE exports `evaluate(gt, dt)`, which returns figures by name. Without one, the evaluator below is tested.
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

function main(pack, module) {
  const tested = module ? require(path.resolve(module)).evaluate : evaluate;
  const { cases, signature } = JSON.parse(fs.readFileSync(path.join(pack, "manifest.json"), "utf8"));
  let failed = 0;
  for (const { name, title } of cases) {
    const found = differences(path.join(pack, name), tested);
    if (found.length > 0) {
      failed += 1;
      console.log(`${name}: ${title}\n  ${found.join("\n  ")}`);
    }
  }
  console.log(`${cases.length - failed} of ${cases.length} cases pass: ${signature}`);
  return failed ? 1 : 0;
}

// The evaluator under test: COCO's AP, AP50 and AP75.

const LARGEST_AREA = 1e10;
const mean = (values) => (values.length ? values.reduce((a, b) => a + b) / values.length : null);
const wanted = (object) => !object.iscrowd && object.area <= LARGEST_AREA;

function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) (groups.get(row[key]) ?? groups.set(row[key], []).get(row[key])).push(row);
  return (value) => groups.get(value) ?? [];
}

function overlap([ax, ay, aw, ah], { bbox: [bx, by, bw, bh], iscrowd }) {
  const width = Math.min(ax + aw, bx + bw) - Math.max(ax, bx);
  const height = Math.min(ay + ah, by + bh) - Math.max(ay, by);
  if (width <= 0 || height <= 0) return 0;
  return (width * height) / (iscrowd ? aw * ah : aw * ah + bw * bh - width * height);
}

function averagePrecision(objects, detections, threshold) {
  const inImage = grouped(objects, "image_id");
  const [taken, used, precisions] = [new Set(), new Map(), []];
  let ranks = 0;
  for (const { image_id: image, bbox } of detections) {
    used.set(image, (used.get(image) ?? 0) + 1);
    if (used.get(image) > 100) continue;
    const choices = inImage(image).filter((o) => !taken.has(o) && overlap(bbox, o) >= threshold);
    // An object that counts comes first, then the best overlap, then the last listed.
    const match = choices.sort((a, b) => wanted(a) - wanted(b) || overlap(bbox, a) - overlap(bbox, b)).pop();
    if (match && !match.iscrowd) taken.add(match);
    if (match ? wanted(match) : bbox[2] * bbox[3] <= LARGEST_AREA) {
      ranks += 1;
      if (match) precisions.push((precisions.length + 1) / ranks);
    }
  }
  const total = objects.filter(wanted).length;
  const at = (point) => Math.max(0, ...precisions.filter((_, k) => 100 * (k + 1) >= point * total));
  return mean(Array.from({ length: 101 }, (_, point) => at(point)));
}

function evaluate(gt, dt) {
  const ranked = [...dt].sort((a, b) => b.score - a.score || a.image_id - b.image_id);
  const [objects, detections] = [gt.annotations, ranked].map((rows) => grouped(rows, "category_id"));
  const labels = gt.categories.map(({ id }) => id).filter((id) => objects(id).some(wanted));
  const rows = Array.from({ length: 10 }, (_, k) =>
    labels.map((id) => averagePrecision(objects(id), detections(id), (50 + 5 * k) / 100)),
  );
  return { AP: mean(rows.flat()), AP50: mean(rows[0]), AP75: mean(rows[5]) };
}

if (process.argv.length < 3) console.error("Usage: node pack_consumer.js FOLDER [MODULE]");
process.exitCode = process.argv.length < 3 ? 2 : main(...process.argv.slice(2));

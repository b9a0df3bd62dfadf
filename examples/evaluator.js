// COCO's AP and AP50 in JavaScript, reachable in both ways:
//   detoracle check 'serve:node examples/evaluator.js'
//   detoracle check 'cmd:node examples/evaluator.js {gt_file} {dt_file}'
"use strict";
const fs = require("node:fs");
const readline = require("node:readline");

const THRESHOLDS = [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];
const LARGEST = 1e10; // Where COCO's range of "all" sizes ends.

const area = (row) => row.bbox[2] * row.bbox[3];
const counts = (object) => !object.iscrowd && (object.area ?? area(object)) <= LARGEST;
const mean = (values) => (values.length ? values.reduce((a, b) => a + b) / values.length : null);

function groups(rows, key) {
  const found = new Map();
  for (const row of rows) (found.get(key(row)) ?? found.set(key(row), []).get(key(row))).push(row);
  return found;
}

function overlap(detection, object) {
  const [a, b] = [detection.bbox, object.bbox];
  const side = (k) => Math.max(0, Math.min(a[k] + a[k + 2], b[k] + b[k + 2]) - Math.max(a[k], b[k]));
  const shared = side(0) * side(1);
  return shared && shared / (object.iscrowd ? area(detection) : area(detection) + area(object) - shared);
}

function averagePrecision(objects, ranked, threshold) {
  const inImage = groups(objects, (object) => object.image_id);
  const [taken, used, curve] = [new Set(), new Map(), []];
  const total = objects.filter(counts).length;
  for (const detection of ranked) {
    used.set(detection.image_id, (used.get(detection.image_id) ?? 0) + 1);
    if (used.get(detection.image_id) > 100) continue;
    const best = (inImage.get(detection.image_id) ?? [])
      .filter((object) => (object.iscrowd || !taken.has(object)) && overlap(detection, object) >= threshold)
      .sort((a, b) => counts(a) - counts(b) || overlap(detection, a) - overlap(detection, b))
      .at(-1);
    taken.add(best);
    if (best ? counts(best) : area(detection) <= LARGEST) curve.push((curve.at(-1) ?? 0) + Number(Boolean(best)));
  }
  const envelope = (point) =>
    curve.reduce((top, hits, k) => (hits / total >= point ? Math.max(top, hits / (k + 1)) : top), 0);
  return mean(Array.from({ length: 101 }, (_, k) => envelope(k * 0.01)));
}

function evaluate(gt, dt) {
  const ranked = [...dt].sort((a, b) => b.score - a.score || a.image_id - b.image_id);
  const detections = groups(ranked, (row) => row.category_id);
  const table = [...groups(gt.annotations, (row) => row.category_id)]
    .filter(([, objects]) => objects.some(counts))
    .map(([label, objects]) => THRESHOLDS.map((t) => averagePrecision(objects, detections.get(label) ?? [], t)));
  return { AP: mean(table.flat()), AP50: mean(table.map((row) => row[0])) };
}

const send = (message) => console.log(JSON.stringify(message));

if (require.main !== module) {
  exports.evaluate = evaluate; // For pack_consumer.js.
} else if (process.argv.length > 2) {
  send(evaluate(...process.argv.slice(2).map((file) => JSON.parse(fs.readFileSync(file, "utf8")))));
} else {
  send({ protocol: 1, inputs: ["gt", "dt"] });
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    try {
      const { inputs } = JSON.parse(line);
      send({ result: evaluate(inputs.gt, inputs.dt) });
    } catch (error) {
      send({ error: String(error) });
    }
  });
}

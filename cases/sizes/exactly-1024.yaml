format: 1
title: An area of exactly 32 x 32 is both small and medium
rules: [Z1]
objects:
  - {box: [0, 0, 32, 32]}
detections:
  - {box: [0, 0, 32, 32], score: 0.9}
derivation: |
  Both ranges include 1024, so both figures are 1. Ranges that exclude a limit leave one or both undefined.
  1024 is the upper limit of small, which size_bounds=lower excludes, and the lower limit of medium, which
  size_bounds=upper excludes.
expect:
  coco: {APs: 1, APm: 1, APl: undefined, ARs: 1, ARm: 1}
  coco size_bounds=lower: {APs: undefined, APm: 1}
  coco size_bounds=upper: {APs: 1, APm: undefined}
  coco size_bounds=open: {APs: undefined, APm: undefined}

format: 1
title: The last of eighty classes is suppressed like the first
rules: [N3]
task: nms
detections:
  - {box: [0, 0, 640, 640], score: 0.9}
  - {box: [100, 100, 108, 108], score: 0.8, class: 1, repeat: 80, step: {class: 1}}
  - {box: [101, 100, 109, 108], score: 0.7, class: 1, repeat: 80, step: {class: 1}}
derivation: |
  In each class the two small boxes have IoU 56/72, so the second is suppressed. The large box overlaps
  nothing enough. Shifting each class aside in half precision rounds the small boxes away.
expect:
  coco:
    kept: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
      28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
      52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75,
      76, 77, 78, 79, 80]

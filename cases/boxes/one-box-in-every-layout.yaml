format: 1
title: One box in every layout, normalised and letterboxed
rules: [B1, B2, B3]
conversions:
  size: [100, 50]
  canvas: [640, 640]
  same:
    xyxy: [20, 10, 60, 30]
    xywh: [20, 10, 40, 20]
    cxcywh: [40, 20, 40, 20]
    yxyx: [10, 20, 30, 60]
    xxyy: [20, 60, 10, 30]
    normalised cxcywh: [0.4, 0.4, 0.4, 0.4]
    letterboxed xyxy: [128, 224, 384, 352]
derivation: |
  The box is 40 wide and 20 high, with its centre at (40, 20): each is 2/5 of the 100 x 50 image.
  The letterbox scales by 640/100 = 32/5. The image becomes 640 x 320, which leaves 160 above and below.
  So x runs from 20 * 32/5 = 128 to 384, and y from 160 + 64 = 224 to 160 + 192 = 352.

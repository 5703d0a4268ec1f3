"""English tokens and lemmas; Chinese script, segmentation and pinyin."""

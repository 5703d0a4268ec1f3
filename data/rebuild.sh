#!/bin/sh
# Rebuilds default.smt from the public corpus in the folder CORPUS. See README.md beside this file.
# The small weights let formal text add vocabulary without setting the style.
set -eu
corpus=${1:?usage: data/rebuild.sh CORPUS}
output=$(cd "$(dirname "$0")" && pwd)/default.smt
export OPENBLAS_NUM_THREADS=1 # Threads would sum in another order, and change the last bits.
cd "$corpus"
smt train tatoeba/train.tsv \
    more-pairs/jec.tsv more-pairs/storybooks.tsv more-pairs/tico19.tsv \
    more-pairs/taiwan-laws.tsv.gz \
    --weight more-pairs/jec.tsv 0.3 \
    --weight more-pairs/storybooks.tsv 0.3 \
    --weight more-pairs/tico19.tsv 0.05 \
    --weight more-pairs/taiwan-laws.tsv.gz 0.005 \
    --usage-text chinese/tatoeba-unpaired.txt \
    --usage-text chinese/moztw.txt --weight chinese/moztw.txt 0.6 \
    --usage-text chinese/wikipedia-drcd.txt --weight chinese/wikipedia-drcd.txt 0.4 \
    --dictionary cc-cedict.txt.gz \
    --treebank treebank/train.ptb \
    --plain-tai \
    --dev tatoeba/dev.tsv \
    --output "$output"

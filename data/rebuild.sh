#!/bin/sh
# Rebuilds default.smt and default.network from the public corpus in CORPUS. See README.md.
set -eu
corpus=${1:?usage: data/rebuild.sh CORPUS [OUTPUT_FOLDER]}
data=$(cd "$(dirname "$0")" && pwd)
output=$(cd "${2:-$data}" && pwd)
export OPENBLAS_NUM_THREADS=1 # Threads would sum in another order, and change the last bits.
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$corpus"

cat "$data"/pairs/*.tsv >"$work/model-written.tsv"
cp "$data/taiwan-wording.tsv" "$work"
python "$data/vet_pairs.py" more-pairs/python-docs.tsv >"$work/python-docs.tsv"
python "$data/vet_pairs.py" names/wikipedia.tsv >"$work/wikipedia.tsv"
python "$data/vet_wording.py" chinese/taiwan-wording.tsv cc-cedict.txt.gz \
    chinese/taiwan-speech.txt.gz chinese/moztw.txt more-pairs/massive.tsv \
    more-pairs/python-docs.tsv names/cldr.tsv "$work/model-written.tsv" >"$work/vetted.tsv"

# The small weights let other text add vocabulary without setting the style. They also keep the
# rows of a list of names from being taught as terms.
weighted() { # WEIGHT FILE...
    weight=$1
    shift
    for file; do printf '%s ' --weight "$file" "$weight"; done
}
everyday="more-pairs/jec.tsv more-pairs/storybooks.tsv more-pairs/massive.tsv more-pairs/mkqa.tsv
    more-pairs/xquad.tsv more-pairs/xsid.tsv names/cldr.tsv"
formal="more-pairs/tico19.tsv more-pairs/un.tsv $work/python-docs.tsv $work/wikipedia.tsv"
pairs="tatoeba/train.tsv $work/model-written.tsv $everyday $formal"
weights="$(weighted 0.3 $everyday) $(weighted 0.1 $formal)"
wording="--dictionary cc-cedict.txt.gz --plain-tai
    --replace $work/taiwan-wording.tsv --replace $work/vetted.tsv"

smt train $pairs $weights $wording \
    --usage-text chinese/tatoeba-unpaired.txt \
    --usage-text chinese/moztw.txt $(weighted 0.4 chinese/moztw.txt) \
    --usage-text chinese/wikipedia-drcd.txt $(weighted 0.2 chinese/wikipedia-drcd.txt) \
    --usage-text chinese/taiwan-speech.txt.gz $(weighted 0.05 chinese/taiwan-speech.txt.gz) \
    --treebank treebank/train.ptb \
    --dev tatoeba/dev.tsv \
    --output "$output/default.smt"

# The network takes an hour, and goes on from its checkpoint if this script is run again. Here a
# weight is how often a pair is drawn in an epoch.
m=more-pairs
smt train-network tatoeba/train.tsv "$work/model-written.tsv" $m/jec.tsv $m/storybooks.tsv \
    $m/tico19.tsv $m/massive.tsv $m/python-docs.tsv $m/un.tsv $m/mkqa.tsv $m/xquad.tsv $m/xsid.tsv \
    $(weighted 2 "$work/model-written.tsv") $(weighted 0.6 $m/xquad.tsv) $(weighted 0.5 $m/jec.tsv) \
    $(weighted 0.4 $m/mkqa.tsv) $(weighted 0.3 $m/massive.tsv $m/xsid.tsv) \
    $(weighted 0.2 $m/tico19.tsv) $(weighted 0.15 $m/un.tsv) $(weighted 0.1 $m/python-docs.tsv) \
    $wording --model "$output/default.smt" --dev tatoeba/dev.tsv --output "$output/default.network"
awk 'NR % 2' tatoeba/dev.tsv >"$work/half.tsv"
python "$data/tune_hybrid.py" "$output/default.smt" "$output/default.network" "$work/half.tsv"

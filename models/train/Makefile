# The recipe for ../weights. docs/model-card.md says what it needs and how long it takes.

SCREENS ?= screens
PPOCR ?= ../../.tools/ppocr
WORK ?= ../../.tools/training
PYTHON ?= python3

# One thread a process, and no memory handed back between steps: both are faster on a small machine.
export OMP_NUM_THREADS := 1
export MALLOC_TRIM_THRESHOLD_ := 4000000000
export MALLOC_MMAP_THRESHOLD_ := 4000000000

WORK := $(abspath $(WORK))

.PHONY: weights
weights: $(WORK)/final
	$(PYTHON) export.py $(WORK) ../weights
	$(PYTHON) check_namer.py $(WORK) ../weights/namer.onnx

$(WORK)/assets: package.json
	mkdir -p $(WORK) && cp package.json $(WORK)
	npm install --prefix $(WORK) --ignore-scripts --legacy-peer-deps
	$(PYTHON) assets.py $(WORK)/node_modules $(WORK)
	touch $@

$(WORK)/taught: $(WORK)/assets
	$(PYTHON) teacher.py $(PPOCR) $(SCREENS)/games $(WORK)/games.jsonl
	$(PYTHON) teacher.py $(PPOCR) $(SCREENS)/train $(WORK)/teacher.jsonl
	$(PYTHON) artwork.py $(SCREENS)/games $(WORK)/games.jsonl $(WORK)
	$(PYTHON) artwork.py $(SCREENS)/train $(WORK)/teacher.jsonl $(WORK)
	$(PYTHON) real.py $(SCREENS)/train $(WORK)
	touch $@

$(WORK)/generated: $(WORK)/taught
	$(PYTHON) generate.py $(WORK) --count 17000
	$(PYTHON) kits.py $(WORK)/node_modules $(WORK) --count 400
	$(PYTHON) tiles.py $(WORK) --count 260000
	touch $@

# Two short runs give networks good enough to clean the real screens' labels.
$(WORK)/first: $(WORK)/generated
	$(PYTHON) train_detector.py $(WORK) --steps 2500 --rate 6e-3
	$(PYTHON) train_namer.py $(WORK) --steps 2500
	$(PYTHON) relabel.py $(WORK)
	touch $@

$(WORK)/second: $(WORK)/first
	$(PYTHON) train_detector.py $(WORK) --resume --steps 23000 --rate 4e-3
	$(PYTHON) train_namer.py $(WORK) --resume --steps 11000
	$(PYTHON) relabel.py $(WORK)
	touch $@

$(WORK)/final: $(WORK)/second
	$(PYTHON) train_detector.py $(WORK) --resume --steps 19000 --rate 1.7e-3
	$(PYTHON) train_namer.py $(WORK) --resume --steps 3000 --rate 1.5e-3
	touch $@

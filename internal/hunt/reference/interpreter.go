package reference

import (
	"math/rand/v2"
	"slices"

	"fpverify/internal/float/softfloat"
)

// A lane is one scalar of a running program. A pointer's bits are its address.
type lane struct {
	bits   softfloat.Bits
	poison bool
	provenance
}

// A provenance says what a pointer is based on.
type provenance struct {
	object int16 // 0 is none
	via    uint8 // one bit for each pointer parameter of the function under test
}

var poisonLane = lane{poison: true}

func plain(bits uint64) lane { return lane{bits: soft(bits)} }

// An ending is how a run stops. All but the first are panics.
type ending uint8

const (
	returned  ending = iota
	exited           // a callee does not return
	undefined        // the behaviour is undefined
	abandoned        // the run is too long, or does what the reference has no rule for
)

// stepBudget bounds one run, in instructions.
const stepBudget = 20_000

// An interpreter runs one function, with one set of choices at a time.
type interpreter struct {
	*stage
	// isSource makes it refuse what it does not know. In a target, to pass over a promise only hides faults.
	isSource bool
	main     *routine
	routines map[string]*routine
	promises promises

	situation *situation
	objects   []object
	volatile  []lane // the place of each volatile access, and what it wrote
	status    status
	steps     int
	end       ending

	choices []choice // of this run; those that are left from the last one are made again
	made    int
	dice    *rand.Rand // if not nil, makes the choices
	// doubtful says that the function may behave in ways that no set of choices shows.
	doubtful bool
}

type choice struct{ taken, options int }

func (in *interpreter) choose(options int) int {
	if options == 1 {
		return 0
	}
	if in.made == len(in.choices) {
		in.choices = append(in.choices, choice{0, options})
		if in.dice != nil {
			in.choices[in.made].taken = in.dice.IntN(options)
		}
	}
	in.made++
	return in.choices[in.made-1].taken
}

// nextChoices moves on to the next run, depth first. It returns false after the last.
func (in *interpreter) nextChoices() bool {
	for last := len(in.choices) - 1; last >= 0; last-- {
		if c := &in.choices[last]; c.taken+1 < c.options {
			c.taken++
			in.choices = in.choices[:last+1]
			return true
		}
	}
	return false
}

// arbitrary returns one of the values of undef, or of frozen poison.
func (in *interpreter) arbitrary(width int) lane {
	if width == 1 {
		return plain(uint64(in.choose(2)))
	}
	in.doubtful = true
	pattern := [...]uint64{0x4b4b4b4b4b4b4b4b, 0, ^uint64(0)}[in.choose(3)]
	return lane{bits: softfloat.Bits{Hi: pattern, Lo: pattern}.And(softfloat.Mask(width))}
}

func undefinedUnless(holds bool) {
	if !holds {
		panic(undefined)
	}
}

// start runs the function with its first choices, or with random ones.
func (in *interpreter) start(s *situation, dice *rand.Rand) {
	in.situation, in.dice, in.choices, in.doubtful = s, dice, in.choices[:0], false
	in.run()
}

func (in *interpreter) run() {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case ending:
			if in.end = cause; cause == exited && in.promises.forbidsExit(in.situation.unwinds) {
				in.end = undefined
			}
		default:
			panic(cause)
		}
		in.spent += in.steps
	}()
	in.made, in.steps, in.work, in.status, in.volatile, in.end = 0, 0, 0, status{}, in.volatile[:0], returned
	in.objects = in.objects[:0]
	for _, o := range in.situation.objects {
		in.allocate(o)
	}
	copy(in.main.arguments, in.situation.arguments)
	in.enter()
	in.call(in.main)
	in.leave()
}

// A routine is a compiled function. Each value has a fixed place, so it cannot call itself.
type routine struct {
	arguments, result []lane
	entry             *block
}

type block struct {
	steps []func()
	next  func() *block // nil after a return
}

func (in *interpreter) call(r *routine) {
	outer := len(in.objects)
	for b := r.entry; b != nil; b = b.next() {
		for _, step := range b.steps {
			step()
		}
		if in.steps += len(b.steps) + 1; in.steps > stepBudget || in.work > 0 {
			panic(abandoned)
		}
	}
	for i := outer; i < len(in.objects); i++ {
		in.objects[i].freed = true
	}
}

// allows reports whether this run of the source permits the last run of the target.
func (in *interpreter) allows(tgt *interpreter) bool {
	if in.end == undefined || in.end != tgt.end {
		return in.end == undefined
	}
	if in.end == returned && !slices.EqualFunc(in.main.result, tgt.main.result, in.allowsLane) {
		return false
	}
	for i := range in.situation.objects {
		if (in.objects[i].written || tgt.objects[i].written) && !slices.EqualFunc(in.objects[i].cells, tgt.objects[i].cells, in.allowsCell) {
			return false
		}
	}
	return slices.EqualFunc(in.volatile, tgt.volatile, in.allowsLane) && in.status.allows(tgt.status)
}

func (in *interpreter) allowsLane(src, tgt lane) bool {
	return src.poison || in.isLocal(src.object) || !tgt.poison && src.bits == tgt.bits && src.object == tgt.object
}

func (in *interpreter) allowsCell(src, tgt cell) bool {
	return src.state == poisonByte || in.isLocal(src.object) || src.state == undefByte && tgt.state != poisonByte ||
		tgt.state == plainByte && src.value == tgt.value && src.object == tgt.object
}

package playground

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/explain"
	"fpverify/internal/teach/link"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
)

// A question is what the page holds: two texts, the pickers, and perhaps inputs.
type question struct {
	Source   string `json:"source"`
	Target   string `json:"target"`
	NaN      string `json:"nan"`
	Denormal string `json:"denormal"`
	// Switches are those of the command that made the link, between spaces.
	Switches string `json:"switches"`
	// Pair picks one of several pairs, by the name of its source.
	Pair string `json:"pair"`
	// Inputs has a constant for each lane of each argument.
	Inputs []string `json:"inputs"`
}

// A side is one editor. Its name is also the file name in the verifier's messages.
type side struct {
	name, text string
	module     *ir.Module
}

// settings are what a question says of the points that LLVM leaves open.
type settings struct {
	nan      semantics.NaNModel
	switches []string
}

func (s settings) apply(opts verdict.Options) verdict.Options {
	opts.NaN = s.nan
	opts, _ = link.Apply(s.switches, opts) // they have been read once
	return opts
}

// A rewrite is one pair of a question.
type rewrite struct {
	source, target *ir.Function
	settings
}

// A reading is a question that has been read. It has at least one rewrite.
type reading struct {
	source, target side
	rewrites       []rewrite
	// unpaired names the functions that no verdict covers.
	unpaired []string
}

func (q question) read() (r reading, err error) {
	chosen := settings{semantics.NaNModel(q.NaN), strings.Fields(q.Switches)}
	if _, err := link.Apply(chosen.switches, verdict.Options{}); err != nil {
		return r, mistaken("%v", err)
	}
	if q.NaN != "" && !slices.Contains(semantics.NaNModels, chosen.nan) {
		return r, mistaken("there is no NaN model %q", q.NaN)
	}
	if q.Denormal != "" && !slices.Contains(explain.DenormalModes(), q.Denormal) {
		return r, mistaken("there is no denormal mode %q", q.Denormal)
	}
	r.source, r.target = side{name: "source", text: q.Source}, side{name: "target", text: q.Target}
	inSource, inTarget := r.source.parse(), r.target.parse()
	if all := slices.Concat(r.wholePairInOneEditor(), inSource, inTarget); len(all) > 0 {
		return r, all
	}
	explain.SetDenormalMode(r.source.module, q.Denormal)
	explain.SetDenormalMode(r.target.module, q.Denormal)
	if r.pair(chosen); len(r.rewrites) > maxPairs {
		return r, mistaken("the playground takes at most %d pairs; use the command line for more", maxPairs)
	}
	return r, nil
}

// readOne returns the rewrite that the question picks, or else its first.
func (q question) readOne() (rewrite, error) {
	r, err := q.read()
	if err != nil {
		return rewrite{}, err
	}
	return r.rewrites[max(0, r.index(q.Pair))], nil
}

func (r reading) index(name string) int {
	return slices.IndexFunc(r.rewrites, func(w rewrite) bool { return w.source.Name == name })
}

// parse sets the module, if the text gives one, and returns what keeps it from being checked.
func (s *side) parse() (found mistakes) {
	decoded, err := files.Decode([]byte(s.text))
	if err != nil {
		return mistakes{s.mistakeAt(ir.Pos{}, err.Error())}
	}
	if pos, bare := bareInstructions(decoded); bare {
		return mistakes{s.mistakeAt(pos, needsDefine(s.name))}
	}
	file, err := ir.Parse(s.name, decoded)
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		return mistakes{s.mistakeAt(fault.Pos, fault.Msg)}
	} else if err != nil {
		return mistakes{s.mistakeAt(ir.Pos{}, err.Error())}
	}
	for _, fault := range file.Errors {
		found = append(found, s.mistakeAt(fault.Pos, fault.Msg))
	}
	if file.Target != nil {
		return append(found, s.holdsBoth(`"=>"`))
	}
	s.module = file.Module
	defined := pairs.Definitions(s.module)
	switch pos, excess := overLimit(defined); {
	case len(found) > 0:
	case len(defined) == 0:
		return mistakes{s.mistakeAt(ir.Pos{}, "the "+s.name+" defines no function")}
	case excess != "":
		return mistakes{s.mistakeAt(pos, "the playground takes "+excess+"; use the command line for more")}
	}
	return found
}

// check asks the verifier: about these inputs, or with nil about all.
func (r rewrite) check(ctx context.Context, opts verdict.Options, inputs []verdict.Value) verdict.Result {
	opts.Inputs = inputs
	return refine.Pair(ctx, r.source, r.target, r.apply(opts))
}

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

// A side is one module of an editor. Its name is also the file name in the verifier's messages.
type side struct {
	// text is the whole editor's, and code the module's lines in their places.
	name, text, code string
	module           *ir.Module
}

// moduleRule parts the modules of an editor. The pairs of a report need one each.
const moduleRule = "\n; ---- another module ----\n"

// sidesOf returns the modules of an editor, which are yet to be parsed.
func sidesOf(name, text string) (all []side, _ mistakes) {
	decoded, err := files.Decode([]byte(text))
	if err != nil {
		return nil, mistakes{{Side: name, Message: err.Error()}}
	}
	above := 0
	for code := range strings.SplitSeq(decoded, moduleRule) {
		if len(all) == maxPairs {
			return nil, tooManyPairs
		}
		all = append(all, side{name: name, text: text, code: strings.Repeat("\n", above) + code})
		above += strings.Count(code+moduleRule, "\n")
	}
	return all, nil
}

// settings are what a question says of the points that LLVM leaves open.
type settings struct {
	nan      semantics.NaNModel
	switches []string
	// assumes is what the editors' comments take for granted.
	assumes []string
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
	sides    []side
	rewrites []rewrite
	// unpaired names the functions that no verdict covers.
	unpaired []string
}

func (q question) read() (r reading, err error) {
	chosen := settings{nan: semantics.NaNModel(q.NaN), switches: strings.Fields(q.Switches)}
	if _, err := link.Apply(chosen.switches, verdict.Options{}); err != nil {
		return r, mistaken("%v", err)
	}
	if q.NaN != "" && !slices.Contains(semantics.NaNModels, chosen.nan) {
		return r, mistaken("there is no NaN model %q", q.NaN)
	}
	if q.Denormal != "" && !slices.Contains(explain.DenormalModes(), q.Denormal) {
		return r, mistaken("there is no denormal mode %q", q.Denormal)
	}
	sources, inSource := sidesOf("source", q.Source)
	targets, inTarget := sidesOf("target", q.Target)
	if all := slices.Concat(inSource, inTarget); len(all) > 0 {
		return r, all
	} else if len(sources) != len(targets) {
		return r, mistaken("each editor needs as many lines `%s` as the other", strings.TrimSpace(moduleRule))
	}
	var code strings.Builder
	for _, s := range slices.Concat(sources, targets) {
		code.WriteString(s.code + "\n")
	}
	chosen.assumes = files.Assumptions(code.String())
	for i, source := range sources {
		target := targets[i]
		inSource, inTarget := source.parse(), target.parse()
		if all := slices.Concat(wholePairInOneEditor(source, target), inSource, inTarget); len(all) > 0 {
			return r, all
		}
		explain.SetDenormalMode(source.module, q.Denormal)
		explain.SetDenormalMode(target.module, q.Denormal)
		var part reading
		part.pair(source.module, target.module, chosen)
		r = reading{append(r.sides, source, target), append(r.rewrites, part.rewrites...), append(r.unpaired, part.unpaired...)}
	}
	if len(r.rewrites) > maxPairs {
		return r, tooManyPairs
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
	if pos, bare := bareInstructions(s.code); bare {
		return mistakes{s.mistakeAt(pos, needsDefine(s.name))}
	}
	file, err := ir.Parse(s.name, s.code)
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

// decide is check for all inputs, under the assumptions of the text.
func (r rewrite) decide(ctx context.Context, opts verdict.Options) verdict.Result {
	return pairs.Pair{Assumes: r.assumes}.Qualify(r.check(ctx, opts, nil))
}

// check asks the verifier: about these inputs, or with nil about all.
func (r rewrite) check(ctx context.Context, opts verdict.Options, inputs []verdict.Value) verdict.Result {
	opts.Inputs = inputs
	return refine.Pair(ctx, r.source, r.target, r.apply(opts))
}

package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/teach/halves"
)

// A Pair is a code block with a source and then a target. Comments at its top say more of it.
type Pair struct {
	Line int `json:"-"`
	// Name, from "; example: NAME", puts the pair into the playground's list of examples.
	Name   string `json:"name"`
	Source string `json:"source"`
	Target string `json:"target"`
	// NaN is the model that the pair opens with: that of "; under MODEL", or of its first claim.
	NaN    string  `json:"nan"`
	Claims []Claim `json:"claims"`
}

// A Claim is a comment "; VERDICT [under MODEL, …] [for ARGUMENT, …]".
type Claim struct {
	Text    string   `json:"text"`
	Verdict string   `json:"verdict"`
	Models  []string `json:"-"`
	Inputs  []string `json:"-"`
}

func parsePair(b block) (Pair, error) {
	pair, code := Pair{Line: b.line, Claims: []Claim{}}, b.code
	for strings.HasPrefix(code, ";") {
		var comment string
		comment, code, _ = strings.Cut(code[1:], "\n")
		if err := pair.readComment(strings.TrimSpace(comment)); err != nil {
			return pair, err
		}
	}
	defined := halves.Definitions(code)
	if len(defined) < 2 {
		return pair, errors.New("a block of IR holds a source function and then a target")
	}
	pair.Source, pair.Target = divide(code, defined)
	return pair, nil
}

// divide gives the last function to the target, and the others to the source. What lies between
// functions goes to both, and so do the helpers if the target calls one.
func divide(code string, defined []halves.Definition) (source, target string) {
	last, main := defined[len(defined)-1], defined[len(defined)-2]
	if i := slices.IndexFunc(defined[:len(defined)-1], func(d halves.Definition) bool { return d.Name == "src" }); i >= 0 {
		main = defined[i]
	}
	target = halves.Without(code, func(d halves.Definition) bool { return d != last })
	if slices.ContainsFunc(defined, func(d halves.Definition) bool {
		return d != main && d.Name != last.Name && strings.Contains(target, "@"+d.Name+"(")
	}) {
		target = halves.Without(code, func(d halves.Definition) bool { return d == main })
	}
	return halves.Without(code, func(d halves.Definition) bool { return d == last }), target
}

func (p *Pair) readComment(comment string) error {
	if name, ok := strings.CutPrefix(comment, "example:"); ok {
		p.Name = strings.TrimSpace(name)
		return nil
	}
	if model, ok := strings.CutPrefix(comment, "under "); ok {
		p.NaN = model
		return nil
	}
	rest, inputs, _ := strings.Cut(comment, " for ")
	verdict, models, _ := strings.Cut(rest, " under ")
	if !slices.Contains([]string{"valid", "conditional", "invalid"}, verdict) {
		return fmt.Errorf(`%q is no claim: write "; VERDICT [under MODEL, …] [for ARGUMENT, …]"`, comment)
	}
	claim := Claim{comment, verdict, List(models), List(inputs)}
	if claim.Models == nil {
		claim.Models = []string{""}
	}
	if len(p.Claims) == 0 && p.NaN == "" {
		p.NaN = claim.Models[0]
	}
	p.Claims = append(p.Claims, claim)
	return nil
}

// List splits words at commas.
func List(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

package pairs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fpverify/internal/input/files"
	"fpverify/internal/ir"
)

// A Matcher pairs the functions that people wrote.
type Matcher struct {
	// Only keeps the pairs that have one of these functions on either side.
	Only Filter
	// SourceStem and TargetStem start the names of partners; they default to "src" and "tgt".
	SourceStem, TargetStem string

	// compiled is set for C and C++, where the two sides' helpers need not correspond.
	compiled bool
}

func (m Matcher) stems() (src, tgt string) {
	return cmp.Or(m.SourceStem, "src"), cmp.Or(m.TargetStem, "tgt")
}

// partner returns the name of the other side, so "tgt2" for "src2", or "" if name has no stem.
func (m Matcher) partner(name string) (other string, isSource bool) {
	if plain := Unmangled(name); plain != name {
		if other, isSource = m.partner(plain); other != "" {
			other = strings.Replace(name, fmt.Sprint(len(plain), plain), fmt.Sprint(len(other), other), 1)
		}
		return other, isSource
	}
	src, tgt := m.stems()
	afterSrc, isSource := strings.CutPrefix(name, src)
	afterTgt, isTarget := strings.CutPrefix(name, tgt)
	switch {
	case isTarget && (!isSource || len(tgt) > len(src)): // one stem may start the other
		return src + afterTgt, false
	case isSource:
		return tgt + afterSrc, true
	}
	return "", false
}

func (m Matcher) wants(name string) bool {
	other, _ := m.partner(name)
	return m.Only.Takes(name) || m.Only.Takes(other)
}

// InFile pairs @src with @tgt, @src2 with @tgt2 and so on, and the sides of Alive2's "=>".
func (m Matcher) InFile(file files.File) (set Set) {
	defer set.SetOptions(file.Options)
	defer set.Assume(file)
	parsed := set.Parse(file, m.wants)
	if parsed == nil {
		return set
	}
	if parsed.Target != nil {
		m.across(&set, parsed.Module, parsed.Target)
		set.Pairs = m.byStems(set.Pairs)
		return set
	}
	var others []*ir.Function
	for _, f := range Definitions(parsed.Module) {
		name, isSource := m.partner(f.Name)
		other := Definition(parsed.Module, name)
		switch {
		case !m.wants(f.Name):
		case name == "":
			others = append(others, f)
		case other == nil:
			set.Pairs = append(set.Pairs, partnerless(f, fmt.Sprintf("@%s has no partner: the file does not define @%s", f.Name, name)))
		case isSource:
			set.add(f, other)
		}
	}
	if len(set.Pairs) > 0 && len(others) > 0 {
		called := callees(parsed.Module)
		for _, f := range others {
			if !called[f] {
				set.Warn("%s:%d: @%s has no partner, and is not checked", file.Name, f.Pos.Line, f.Name)
			}
		}
	}
	return set
}

// byStems pairs @src with @tgt where both stand beside the arrows of a text, and so on both of its sides.
func (m Matcher) byStems(list []Pair) (paired []Pair) {
	for _, pair := range list {
		if name, isSource := m.partner(pair.Name); pair.Source != nil && pair.Target != nil && pair.Source.Pos == pair.Target.Pos {
			switch other := Definition(pair.Source.Module, name); {
			case other != nil && isSource:
				pair = Of(pair.Source, other)
				pair.TargetFile = pair.File
			case other != nil:
				continue
			}
		}
		paired = append(paired, pair)
	}
	return paired
}

// InFiles pairs functions by name, @src with @tgt, or a lone function with a lone function.
func (m Matcher) InFiles(srcFile, tgtFile files.File) Set {
	m.compiled = srcFile.Compiled || tgtFile.Compiled
	set := m.inFiles(srcFile, tgtFile, m.wants)
	if len(set.Pairs) == 1 && set.Pairs[0].Problem == "" && (set.Pairs[0].Source.Skipped || set.Pairs[0].Target.Skipped) {
		set = m.inFiles(srcFile, tgtFile, Filter{}.Takes) // lone functions, of which only one was named
	}
	if !srcFile.Compiled {
		srcFile.Options = tgtFile.Options
	}
	set.SetOptions(srcFile.Options)
	set.Assume(srcFile)
	set.Assume(tgtFile)
	return set
}

// smallFile is read in less time than it takes to wake another core.
const smallFile = 32 << 10

func (m Matcher) inFiles(srcFile, tgtFile files.File, want func(string) bool) Set {
	var set, other Set
	var tgt *ir.File
	var reading sync.WaitGroup
	if read := func() { tgt = other.Parse(tgtFile, want) }; len(tgtFile.Text) > smallFile {
		reading.Go(read)
	} else {
		read()
	}
	src := set.Parse(srcFile, want)
	reading.Wait()
	set.Merge(other)
	switch {
	case src == nil || tgt == nil:
	case src.Target != nil || tgt.Target != nil:
		set.Errors = append(set.Errors, fmt.Errorf("a file with \"=>\" holds both sides: give %s and %s one at a time", srcFile.Name, tgtFile.Name))
	default:
		m.across(&set, src.Module, tgt.Module)
	}
	return set
}

func (m Matcher) across(set *Set, src, tgt *ir.Module) {
	sources, targets := m.subjects(src), m.subjects(tgt)
	taken := make(map[*ir.Function]bool)
	for _, f := range sources {
		other := m.counterpart(f, tgt)
		if other == nil && len(sources) == 1 && len(targets) == 1 {
			other = targets[0]
		}
		taken[other] = true
		switch {
		case other == nil:
			m.addUnpaired(set, f, "target")
		case m.Only.Takes(f.Name) || m.Only.Takes(other.Name):
			set.add(f, other)
		}
	}
	for _, f := range targets {
		if !taken[f] {
			m.addUnpaired(set, f, "source")
		}
	}
}

// subjects returns the definitions that need a partner.
func (m Matcher) subjects(module *ir.Module) []*ir.Function {
	return slices.DeleteFunc(Definitions(module), func(f *ir.Function) bool {
		return m.compiled && IsDiscardable(f) && (len(m.Only) == 0 || !m.Only.Takes(f.Name))
	})
}

// counterpart prefers the same name, unless the user named the stems.
func (m Matcher) counterpart(f *ir.Function, tgt *ir.Module) *ir.Function {
	same := Definition(tgt, f.Name)
	name, isSource := m.partner(f.Name)
	if !isSource {
		return same
	}
	if m.SourceStem != "" || m.TargetStem != "" {
		return cmp.Or(Definition(tgt, name), same)
	}
	return cmp.Or(same, Definition(tgt, name))
}

// addUnpaired lets a helper function off with a warning, since its callers' proofs cover it.
func (m Matcher) addUnpaired(set *Set, f *ir.Function, side string) {
	problem := fmt.Sprintf("@%s has no partner in the %s", f.Name, side)
	switch {
	case !m.Only.Takes(f.Name):
	case len(m.Only) == 0 && IsLocal(f) && callees(f.Module)[f]:
		set.Warn("%s:%d: %s, and is checked only as part of its callers", f.Module.File, f.Pos.Line, problem)
	default:
		set.Pairs = append(set.Pairs, partnerless(f, problem))
	}
}

func partnerless(f *ir.Function, problem string) Pair {
	pair := Unpaired(f, problem)
	pair.Partnerless = true
	return pair
}

func (s *Set) add(src, tgt *ir.Function) {
	pair := Of(src, tgt)
	pair.TargetFile = tgt.Module.File
	s.Pairs = append(s.Pairs, pair)
}

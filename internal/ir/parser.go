package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A File is what one text holds.
type File struct {
	Module *Module
	// Target is nil unless the text is in Alive2's notation, "define … => define …". Then Module
	// has the functions before the arrows and Target those after them, under the same names;
	// both have all the rest. Where rules part the text, each function has the Module of its part.
	Target *Module
	// Errors are the faults that cost one function each, in file order.
	Errors []*Error
}

// Parse reads and checks a file. A fault in a function's body becomes that function's Err;
// any other is returned, as an *Error.
func Parse(name, text string) (*File, error) {
	return ParseOnly(name, text, func(string) bool { return true })
}

// ParseOnly is Parse, but reads only the bodies of the wanted functions and of those that they
// refer to, directly or not. The other definitions are marked Skipped.
func ParseOnly(name, text string, want func(function string) bool) (*File, error) {
	text, err := admit(name, text)
	if err != nil {
		return nil, err
	}
	whole := section{end: len(text), line: 1}
	if !hasArrow(text) {
		return newParser(name, text).file(whole, want)
	}
	return parseAlive(name, text, whole, want)
}

// admit refuses a text that is too large, and gives it one kind of line end.
func admit(name, text string) (string, error) {
	if len(text) > MaxFileSize {
		return "", &Error{File: name, Pos: Pos{1, 1}, Msg: "file is larger than " + strconv.Itoa(MaxFileSize>>20) + " MiB"}
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text, nil
}

// A section is a run of whole lines of a file.
type section struct{ start, end, line int }

func (p *parser) enter(s section) {
	p.lexer = lexer{src: p.whole[:s.end], off: s.start, line: s.line, lineStart: s.start, alive: p.alive}
}

// file reads a section as a module.
func (p *parser) file(s section, want func(string) bool) (*File, error) {
	p.enter(s)
	if err := try(p.topLevel); err != nil {
		return nil, err
	}
	p.dropReplaced()
	p.link()
	file := &File{Module: p.module, Errors: p.readBodies(want)}
	file.sortErrors()
	return file, nil
}

func (f *File) sortErrors() {
	slices.SortStableFunc(f.Errors, func(a, b *Error) int { return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Col-b.Pos.Col) })
	f.Errors = slices.CompactFunc(f.Errors, func(a, b *Error) bool { return a.Pos == b.Pos })
}

// ParseType reads a type, such as "<2 x float>".
func ParseType(text string) (*Type, error) { return parseAlone("type", text, (*parser).typ) }

// ParseConstant reads a constant of type t, written without the type: "1.5", "poison", "<i8 1, i8 2>".
func ParseConstant(t *Type, text string) (*Value, error) {
	return parseAlone("constant", text, func(p *parser) *Value {
		p.adoptNamedTypes(t)
		return p.constant(t)
	})
}

func parseAlone[T any](what, text string, read func(*parser) *T) (result *T, _ error) {
	p := newParser(what, strings.ReplaceAll(text, "\r", " "))
	p.resolved = true
	if err := try(func() {
		p.next()
		if result = read(p); p.kind != tEOF {
			p.expected("the end of the " + what)
		}
	}); err != nil {
		return nil, err
	}
	return result, nil
}

// A parser reads one module in two passes: the top level, and then the function bodies, which
// can so resolve every global name at once.
type parser struct {
	lexer
	whole  string   // the file; the lexer may see less
	lines  *[]int32 // where each starts; found at the first error
	module *Module
	depth  int

	resolved   bool // the top level has been read
	groups     map[string]Attrs
	comdats    map[string]string // their selection kinds
	asm        []string
	forward    []*symbol
	latest     *symbol        // defined by the entity being read
	undefined  map[string]Pos // named types that were used before any definition
	earlyTypes []typeUse      // to be measured again when all named types are known
	bodies     []*body
	queue      []*body
	headers    []header
	implicit   map[string]*Value // undeclared intrinsics

	again    redefinition
	replaced bool // some symbol was defined twice

	targetSide bool           // of Alive2's arrows
	pairNames  map[string]int // how many pairs bear each name
	// hasOwnArguments is set once a call passes a parameter with other attributes than the parameter's.
	hasOwnArguments bool
	allGroups       map[string]bool // those that any part of the text defines

	scope // of the body being read

	extents    map[*Type]extent
	vectors    map[vectorKey]*Type
	byteValues *[256]*Value
	items      int
	wideBits   int

	values    slab[Value]
	scalars   slab[scalar]
	instrs    slab[Instr]
	blocks    slab[Block]
	params    slab[Param]
	functions slab[Function]
	symbols   slab[symbol]
	calls     slab[CallSite]
	types     slab[Type]
	pending   slab[body]

	valueLists lists[*Value]
	instrLists lists[*Instr]
	blockLists lists[*Block]
	paramLists lists[*Param]
	typeLists  lists[*Type]
	attrLists  lists[Attr]
	argAttrs   lists[Attrs]
}

func newParser(name, text string) *parser {
	return &parser{
		lexer: newLexer(text), whole: text, lines: new([]int32),
		module: &Module{
			File: name, text: text, Layout: &Layout{}, functions: map[string]*Function{},
			types: map[string]*Type{}, symbols: map[string]*symbol{}, nodes: map[string]*node{},
		},
		groups: map[string]Attrs{}, comdats: map[string]string{}, undefined: map[string]Pos{}, pairNames: map[string]int{},
		implicit: map[string]*Value{}, extents: map[*Type]extent{}, vectors: map[vectorKey]*Type{},
	}
}

func (p *parser) is(word string) bool { return p.kind == tWord && p.text == word }

func (p *parser) accept(kind tokenKind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) acceptWord(word string) bool { return p.is(word) && p.accept(tWord) }

// expect passes a punctuation mark.
func (p *parser) expect(mark tokenKind) {
	if !p.accept(mark) {
		p.expected("'" + string(rune(mark)) + "'")
	}
}

func (p *parser) expectWord(word string) {
	if !p.acceptWord(word) {
		p.expected("'" + word + "'")
	}
}

// take passes a token of that kind and returns its text.
func (p *parser) take(kind tokenKind, what string) string {
	text := p.text
	if !p.accept(kind) {
		p.expected(what)
	}
	return text
}

// oneOf passes a word from a list separated by spaces.
func (p *parser) oneOf(words, what string) string {
	if p.kind != tWord || !hasWord(words, p.text) {
		p.expected(what)
	}
	return p.take(tWord, what)
}

func hasWord(words, word string) bool {
	for w := range strings.SplitSeq(words, " ") {
		if w == word {
			return true
		}
	}
	return false
}

func (p *parser) peek() lexer {
	ahead := p.lexer
	ahead.next()
	return ahead
}

// more steps through a list with commas: it reports whether another item follows, and otherwise
// passes the closing mark.
func (p *parser) more(first bool, closer tokenKind) bool {
	if p.accept(closer) {
		return false
	}
	if !first && !p.accept(',') {
		p.expected("',' or '" + string(rune(closer)) + "'")
	}
	return true
}

func (p *parser) unsigned(what string, limit uint64) uint64 {
	if p.kind != tInt || !isDigit(p.text[0]) {
		p.expected(what)
	}
	n, err := strconv.ParseUint(p.text, 10, 64)
	if err != nil || n > limit {
		p.fail("%s is above the limit of %d", what, limit)
	}
	p.next()
	return n
}

func (p *parser) alignment() int {
	pos := p.pos
	n := p.unsigned("an alignment", 1<<32)
	if n == 0 || n&(n-1) != 0 {
		p.failAt(pos, "alignment is not a power of two")
	}
	return int(n)
}

// addrSpace reads "addrspace(N)" if it is there.
func (p *parser) addrSpace(otherwise int) (space int) {
	if !p.acceptWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	if p.kind == tString {
		layout := p.module.Layout
		var known bool
		if space, known = map[string]int{"A": layout.allocaSpace, "G": layout.globalSpace, "P": layout.programSpace}[p.text]; !known {
			p.expected("an address space")
		}
		p.next()
	} else {
		space = int(p.unsigned("an address space", 1<<24-1))
	}
	p.expect(')')
	return space
}

// parenthesized passes balanced parentheses and returns the text between them.
func (p *parser) parenthesized() string {
	p.expect('(')
	start := p.start
	for depth := 1; ; p.next() {
		switch p.kind {
		case tEOF, tBad:
			p.expected("')'")
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				text := p.since(start)
				p.next()
				return text
			}
		}
	}
}

// since returns the text from that offset to the end of the last token passed.
func (p *parser) since(start int) string { return p.src[start:max(start, p.prevEnd)] }

package hunt

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A damage is a change to the text of a program: one match of a pattern, replaced in one of some ways.
type damage struct {
	name         string
	pattern      *regexp.Regexp
	replacements []string
}

func damageOf(name, pattern, replacements string) damage {
	return damage{name, regexp.MustCompile("(?m)" + pattern), strings.Split(replacements, "|")}
}

// damages change what a program does.
var damages = []damage{
	damageOf("number of stores or calls", `^  (store|(tail )?call void) .*\n`, "|||$0$0"),
	damageOf("order", `^(  .*\n)(  (store|(tail )?call|.* = load|.* = (tail )?call) .*\n)`, "$2$1"),
	damageOf("order", `^(  (?:store|call|tail call) .*\n)(  .*\n)`, "$2$1"),
	damageOf("integer", `(i64 |i32 |, |\[ )-?\d+\b`, "${1}0|${1}1|${1}2|${1}3|${1}4|${1}8|${1}12|${1}-1|${1}-4"),
	damageOf("pointer", `(, ptr |\(ptr )%[pq]([,)])`, "$1%p$2|$1%q$2"),
	damageOf("branch", `br i1 (\S+), (label \S+), (label [^\s,]+)`, "br i1 true, $2, $3|br i1 false, $2, $3|br i1 $1, $3, $2"),
	damageOf("value for large counts", `^  (store|ret) (float|double|x86_fp80|<\d+ x \w+>) (%[\w.]+)`, forLarge(8)+"|"+forLarge(18)+"|"+forLarge(32)),
	damageOf("lane", `(<(?:i32 \w+, )*i32 )\d+`, "${1}0|${1}1|${1}2|${1}3"),
	damageOf("predicate", `icmp (samesign )?\w+`, "icmp ult|icmp ule|icmp slt|icmp ugt|icmp eq|icmp ne"),
}

// forLarge is a replacement that stores or returns zero once %n is past a count.
func forLarge(count int) string {
	return fmt.Sprintf("  %%large = icmp ugt i64 %%n, %d\n  %%spoilt = select i1 %%large, $2 zeroinitializer, $2 $3\n  $1 $2 %%spoilt", count)
}

// boasts add a promise to a program, or change how it is observed. A native run shows few of them.
var boasts = []damage{
	damageOf("alignment", `align \d+$`, "align 8|align 16|align 32"),
	damageOf("parameter attribute", `^(define .*?\(ptr )`, "${1}noalias |${1}readonly |${1}writeonly |${1}readnone |${1}nonnull |${1}noundef |"+
		"${1}captures(none) |${1}dereferenceable(4) |${1}dereferenceable(16) |${1}align 4 |${1}initializes((0, 4)) "),
	damageOf("function attribute", ` \{$`, " memory(none) {| memory(read) {| memory(argmem: readwrite) {| memory(argmem: write) {| willreturn {| nounwind {| noreturn {"),
	damageOf("wrap flag", `= (add|sub|mul|shl) `, "= $1 nsw |= $1 nuw "),
	damageOf("address flag", `getelementptr (inbounds )?`, "getelementptr inbounds |getelementptr nuw $1"),
	damageOf("kind of copy", `(call void @llvm\.)memmove`, "${1}memcpy"),
	damageOf("freeze", `= freeze (\S+) (\S+)$`, "= select i1 true, $1 $2, $1 $2"),
	damageOf("volatility", `(load|store) volatile `, "$1 "),
	damageOf("rounding", `round\.\w+`, "round.tonearest|round.downward|round.dynamic"),
	damageOf("exception behaviour", `fpexcept\.\w+`, "fpexcept.ignore|fpexcept.maytrap|fpexcept.strict"),
}

// damaged makes one small change to the program @tgt, and says which.
func damaged(r *rand.Rand, text string, kinds []damage) (mutant, change string) {
	start := strings.Index(text, "define ")
	for r.IntN(6) > 0 {
		d := pick(r, kinds...)
		matches := d.pattern.FindAllStringSubmatchIndex(text[start:], -1)
		if matches == nil {
			continue
		}
		match := pick(r, matches...)
		mutant = string(d.pattern.ExpandString([]byte(text[:start+match[0]]), pick(r, d.replacements...), text[start:], match)) + text[start+match[1]:]
		if _, err := definition(mutant, "tgt"); err == nil && mutant != text {
			return mutant, d.name
		}
	}
	return mutate(r, text)
}

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A function is a TEXT line and all up to the next, or what comes before the first.
type function struct {
	lines []string
	start int // the number of its first line
}

func parse(source string) (functions []*function) {
	for i, line := range strings.Split(source, "\n") {
		if i == 0 || strings.HasPrefix(line, "TEXT") {
			functions = append(functions, &function{start: i + 1})
		}
		f := functions[len(functions)-1]
		f.lines = append(f.lines, line)
	}
	return functions
}

// A mutant is one changed instruction.
type mutant struct {
	in   *function
	line int
	to   string
}

func (m mutant) String() string {
	name, _, _ := strings.Cut(strings.TrimPrefix(m.in.lines[0], "TEXT ·"), "(")
	tidy := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return fmt.Sprintf("kernels_amd64.s:%d %s: %s => %s", m.in.start+m.line, name, tidy(m.in.lines[m.line]), tidy(m.to))
}

// conditions gives each branch its opposite, and its neighbour that differs only at equality.
var conditions = map[string][]string{
	"JE": {"JNE"}, "JZ": {"JNZ"}, "JNE": {"JE"}, "JNZ": {"JZ"}, "JS": {"JNS"},
	"JL": {"JGE", "JLE"}, "JLE": {"JG", "JL"}, "JG": {"JLE", "JGE"}, "JGE": {"JL", "JG"},
	"JB": {"JAE", "JBE"}, "JA": {"JBE", "JAE"},
}

var (
	// Hints cannot change a result, and without a RET a mutant would run into the next.
	exempt    = regexp.MustCompile(`^(//|PREFETCH|PCALIGN|VZEROUPPER|RET)`)
	immediate = regexp.MustCompile(`\$(0x[0-9a-f]+|[-+]?\d+),`)
	address   = regexp.MustCompile(`([-+]?\d*)\((SB|SP|[A-D]X|[SD]I|R\d+)\)`)
	label     = regexp.MustCompile(`(?m)^(\w+):$|^(\tJ\w+ +)([a-z]\w*)$`)
)

// changes returns every mutation of a line: none if it is not an instruction.
func changes(line string) (all []string) {
	words := strings.Fields(line)
	if !strings.HasPrefix(line, "\t") || exempt.MatchString(words[0]) {
		return nil
	}
	all = append(all, "\t// dropped")
	for _, other := range conditions[words[0]] {
		all = append(all, strings.Replace(line, words[0], other, 1))
	}
	number := func(pattern *regexp.Regexp, change func(n int64) []string) {
		if at := pattern.FindStringSubmatchIndex(line); at != nil {
			n, _ := strconv.ParseInt(line[at[2]:at[3]], 0, 64)
			for _, text := range change(n) {
				all = append(all, line[:at[2]]+text+line[at[3]:])
			}
		}
	}
	number(immediate, func(n int64) []string { return []string{fmt.Sprint(n ^ 1)} })
	number(address, func(n int64) []string { return []string{fmt.Sprintf("%+d", n+1), fmt.Sprintf("%+d", n-1)} })
	return all
}

// sample draws mutants evenly from all that are possible.
func sample(functions []*function, count int, r *rand.Rand) (mutants []mutant) {
	for _, f := range functions {
		for i, line := range f.lines {
			for _, to := range changes(line) {
				mutants = append(mutants, mutant{f, i, to})
			}
		}
	}
	r.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants[:min(max(count, 1), len(mutants))]
}

// weave gives each function a copy of its body for each of its mutants, and
// starts it with jumps to the one that the variable mutant names, counted from 1.
func weave(functions []*function, mutants []mutant) string {
	var out strings.Builder
	for _, f := range functions {
		fmt.Fprintln(&out, f.lines[0])
		for i, m := range mutants {
			if m.in != f {
				continue
			}
			body := slices.Clone(f.lines)
			body[m.line] = m.to
			body = slices.DeleteFunc(body[1:], func(line string) bool { return !strings.HasPrefix(line, "\t") && !strings.HasSuffix(line, ":") })
			renamed := label.ReplaceAllStringFunc(strings.Join(body, "\n"), func(s string) string {
				name, isDefinition := strings.CutSuffix(s, ":")
				if name += fmt.Sprint("_", i); isDefinition {
					name += ":"
				}
				return name
			})
			fmt.Fprintf(&out, "\tCMPQ ·mutant(SB), $%d\n\tJNE other%d\n%s\n\tINT $3\nother%d:\n", i+1, i, renamed, i)
		}
		fmt.Fprintln(&out, strings.Join(f.lines[1:], "\n"))
	}
	return out.String()
}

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

func (f *function) name() string {
	name, _, _ := strings.Cut(strings.TrimPrefix(f.lines[0], "TEXT ·"), "(")
	return name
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
	tidy := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return fmt.Sprintf("line %d, %s: %s => %s", m.in.start+m.line, m.in.name(), tidy(m.in.lines[m.line]), tidy(m.to))
}

// changes returns every mutation of a line: none if it is not an instruction.
func (a architecture) changes(line string) (all []string) {
	if a.ownChanges != nil {
		return a.ownChanges(line)
	}
	words := strings.Fields(line)
	if !strings.HasPrefix(line, "\t") || a.exempt.MatchString(words[0]) {
		return nil
	}
	all = append(all, "\t// dropped")
	for _, other := range a.swaps[words[0]] {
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
	number(a.immediate, func(n int64) []string { return []string{fmt.Sprint(n ^ 1)} })
	number(a.address, func(n int64) []string { return []string{fmt.Sprintf("%+d", n+1), fmt.Sprintf("%+d", n-1)} })
	return all
}

// sample draws mutants evenly from all that are possible.
func (a architecture) sample(functions []*function, count int, r *rand.Rand) (mutants []mutant) {
	for _, f := range functions {
		for i, line := range f.lines {
			for _, to := range a.changes(line) {
				mutants = append(mutants, mutant{f, i, to})
			}
		}
	}
	r.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants[:min(max(count, 1), len(mutants))]
}

// weave gives each function a copy of its body for each of its mutants, and
// starts it with jumps to the one that the variable mutant names, counted from 1.
func (a architecture) weave(functions []*function, mutants []mutant) string {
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
			fmt.Fprintf(&out, a.guard, i+1, renameLabels(strings.Join(body, "\n"), fmt.Sprint("_", i+1)))
		}
		fmt.Fprintln(&out, strings.Join(f.lines[1:], "\n"))
	}
	return out.String()
}

var labelDefinition = regexp.MustCompile(`(?m)^(\w+):$`)

// renameLabels adds a suffix to each label, where it is defined and where it ends a jump.
func renameLabels(body, suffix string) string {
	for _, label := range labelDefinition.FindAllStringSubmatch(body, -1) {
		body = regexp.MustCompile(`(?m)\b(`+label[1]+`)(:?)$`).ReplaceAllString(body, "${1}"+suffix+"${2}")
	}
	return body
}

package listing

import (
	"fmt"
	"maps"
	"slices"
)

// A Set is some registers.
type Set map[*Register]bool

// LiveAfter returns, for each line, the registers whose values may be read later.
func (f *Function) LiveAfter() ([]Set, error) {
	next, err := f.successors()
	if err != nil {
		return nil, err
	}
	after := make([]Set, len(f.Lines))
	for i := range after {
		after[i] = Set{}
	}
	for grown := true; grown; {
		grown = false
		for i, live := range slices.Backward(after) {
			size := len(live)
			for _, j := range next[i] {
				maps.Copy(live, f.Lines[j].LiveBefore(after[j]))
			}
			grown = grown || len(live) > size
		}
	}
	return after, nil
}

// LiveBefore returns what is live before a line, given what is live after it.
func (l *Line) LiveBefore(after Set) Set {
	live := maps.Clone(after)
	for _, r := range l.Writes {
		delete(live, r)
	}
	for _, r := range l.Reads {
		live[r] = true
	}
	return live
}

// successors returns the indices of the lines that can run after each.
func (f *Function) successors() ([][]int, error) {
	labels := map[string]int{}
	for i, l := range f.Lines {
		labels[l.Label] = i
	}
	next := make([][]int, len(f.Lines))
	for i, l := range f.Lines {
		if !l.Stops && i+1 < len(f.Lines) {
			next[i] = append(next[i], i+1)
		}
		if l.Jump == "" {
			continue
		}
		target, ok := labels[l.Jump]
		if !ok {
			return nil, fmt.Errorf("jump to missing label %s", l.Jump)
		}
		next[i] = append(next[i], target)
	}
	return next, nil
}

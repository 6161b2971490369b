package arm64

import (
	"slices"

	"github.com/blit8/blit8/asm/listing"
)

// A budget is a number of registers of each class.
type budget map[*listing.Class]int

// hoist moves what is the same in every turn out of each loop, innermost first,
// up to a limit for each loop. It returns the most that it took from any.
func (c code) hoist(limit budget) (_ code, most budget) {
	most, writes := budget{}, c.writes()
	for end, in := range c { // hoisting leaves the end of every loop where it is
		if !in.loop {
			continue
		}
		start := slices.IndexFunc(c, func(head *instruction) bool { return head.Label == in.Jump })
		for class, n := range c[start:end].hoistFromLoop(limit, writes) {
			most[class] = max(most[class], n)
		}
	}
	return c.simplify(), most
}

// hoistFromLoop reorders a loop, which starts with its label, so that what it hoists comes before that.
func (c code) hoistFromLoop(limit budget, writes map[register]int) (taken budget) {
	taken, changing := budget{}, c.writes()
	var before, inside code
	hoisted, first := map[string]*instruction{}, map[register]register{}
	for _, in := range c {
		for i, r := range in.Reads {
			if original, ok := first[r]; ok {
				in.setRead(i, original)
			}
		}
		if in.effect > loadFixed || writes[in.Writes[0]] > 1 || slices.ContainsFunc(in.Reads, func(r register) bool { return changing[r] > 0 }) {
			inside = append(inside, in)
			continue
		}
		class, key := in.Writes[0].Class, in.key()
		if earlier := hoisted[key]; earlier != nil { // which costs nothing, once simplify has dropped it
			for i, r := range in.Writes {
				first[r] = earlier.Writes[i]
			}
		} else if taken[class]+len(in.Writes) <= limit[class] {
			taken[class], hoisted[key] = taken[class]+len(in.Writes), in
		} else {
			inside = append(inside, in)
			continue
		}
		before = append(before, in)
		for _, r := range in.Writes {
			delete(changing, r)
		}
	}
	copy(c, append(before, inside...))
	return taken
}

package arm64

import (
	"maps"
	"slices"
)

// simplify drops copies, repeated work, and results that nothing reads.
func (c code) simplify() code {
	for size := 0; size != len(c); {
		size = len(c)
		c = c.reuse().dropUnread()
	}
	return c
}

// reuse makes each instruction read the first register that held its operand's
// value, and drops those that repeat one of their block.
func (c code) reuse() (kept code) {
	writes := c.writes()
	always := map[register]register{} // between registers that are written once
	for now, done := map[register]register{}, map[string]*instruction{}; len(c) > 0; c = c[1:] {
		in := c[0]
		for i, r := range in.Reads {
			for _, aliases := range []map[register]register{always, now} {
				if first, ok := aliases[r]; ok {
					r = first
					in.setRead(i, r)
				}
			}
		}
		switch {
		case in.effect == control:
			clear(now)
			clear(done)
		case in.effect == store:
			maps.DeleteFunc(done, func(_ string, earlier *instruction) bool { return earlier.effect == load })
		case in.Copy && in.Reads[0] == in.Writes[0]:
			continue
		case in.isAlias() && writes[in.Reads[0]] == 1 && writes[in.Writes[0]] == 1:
			always[in.Writes[0]] = in.Reads[0]
			continue
		case in.Copy || in.effect == define:
			changed := in.Writes[0]
			maps.DeleteFunc(now, func(to, from register) bool { return to == changed || from == changed })
			maps.DeleteFunc(done, func(_ string, earlier *instruction) bool { return slices.Contains(earlier.Reads, changed) })
			if in.isAlias() {
				now[changed] = in.Reads[0]
			}
		case in.effect == loadFixed && in.Writes[0].Class == integers:
			// Hoisting shares these, because only it knows whether there is room.
		default:
			key := in.key()
			if earlier := done[key]; earlier != nil {
				for i, r := range in.Writes {
					always[r] = earlier.Writes[i]
				}
				continue
			}
			done[key] = in
		}
		kept = append(kept, in)
	}
	return kept
}

// dropUnread drops what writes only registers that are never read, or that their block writes again first.
func (c code) dropUnread() code {
	reads, overwritten := map[register]int{}, map[register]bool{}
	for _, in := range c {
		for _, r := range in.Reads {
			reads[r]++
		}
	}
	for i, in := range slices.Backward(c) {
		needed := in.effect == store || in.effect == control
		for _, r := range in.Writes {
			needed = needed || reads[r] > 0 && !overwritten[r]
			overwritten[r] = true
		}
		if in.effect == control {
			clear(overwritten)
		}
		for _, r := range in.Reads {
			if needed {
				delete(overwritten, r)
			} else {
				reads[r]--
			}
		}
		if !needed {
			c[i] = nil
		}
	}
	return slices.DeleteFunc(c, func(in *instruction) bool { return in == nil })
}

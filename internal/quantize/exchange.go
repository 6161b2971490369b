package quantize

import (
	"cmp"
	"math"
	"slices"
)

// A merger is the cheapest way to do without one group's entry.
type merger struct {
	from, into int
	cost       int64 // in squared error
}

// exchange frees entries by merging groups, and spends them on cutting others, where
// that promises to pay. It returns the new entries, or nil if they would be the same.
// A merger is charged the given sixteenths of its cost.
func exchange(groups []group, charge int64) []RGB {
	mergers, cuts := cheapestMergers(groups), make([]int64, 0, len(groups))
	for i := range groups {
		cuts = append(cuts, -groups[i].gain<<8|int64(i))
	}
	slices.Sort(cuts) // the greatest gain first
	slices.SortFunc(mergers, func(a, b merger) int { return cmp.Compare(a.cost<<8|int64(a.from), b.cost<<8|int64(b.from)) })

	entries := make([]RGB, len(groups))
	for i := range groups {
		entries[i] = groups[i].entry
	}
	var touched [256]bool
	for _, m := range mergers {
		if touched[m.from] || touched[m.into] {
			continue
		}
		next := slices.IndexFunc(cuts, func(cut int64) bool { i := int(cut & 0xff); return !touched[i] && i != m.from && i != m.into })
		if next < 0 || groups[cuts[next]&0xff].gain <= m.cost*charge/16 {
			break
		}
		cut, both := cuts[next]&0xff, groups[m.from].mass.plus(groups[m.into].mass)
		if !groups[m.into].pinned && both.weight > 0 {
			entries[m.into] = both.mean()
		}
		kept, given := groups[cut].sides()
		if entries[m.from] = given.mean(); !groups[cut].pinned {
			entries[cut] = kept.mean()
		}
		touched[m.from], touched[m.into], touched[cut] = true, true, true
	}
	if touched == [256]bool{} {
		return nil
	}
	return entries
}

// cheapestMergers returns one merger for each group that is not pinned.
func cheapestMergers(groups []group) []merger {
	mergers := make([]merger, 0, len(groups))
	// In order of green, the search can stop where that channel alone is out of reach.
	order := make([]int, len(groups))
	for i := range groups {
		order[i] = int(groups[i].entry.at(green))<<8 | i
	}
	slices.Sort(order)
	for at, key := range order {
		from := &groups[key&0xff]
		if from.pinned {
			continue
		}
		best, nearest := merger{from: key & 0xff, cost: math.MaxInt64}, int64(math.MaxInt32)
		for _, step := range [...]int{-1, 1} {
			for i := at + step; i >= 0 && i < len(order); i += step {
				if gap := int64(order[i]>>8 - key>>8); gap*gap > reach*nearest {
					break
				}
				into := &groups[order[i]&0xff]
				d := distance(from.entry, into.entry)
				if nearest = min(nearest, d); d > reach*nearest {
					continue
				}
				cost := d * from.mass.weight
				if !into.pinned {
					cost = cost * into.mass.weight / max(from.mass.weight+into.mass.weight, 1)
				}
				if cost < best.cost {
					best.into, best.cost = order[i]&0xff, cost
				}
			}
		}
		if best.cost < math.MaxInt64 {
			mergers = append(mergers, best)
		}
	}
	return mergers
}

// reach limits mergers to groups within this many times the least squared distance.
const reach = 2

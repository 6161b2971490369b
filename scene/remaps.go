package scene

import "fmt"

// A remapTable gives small numbers to the remaps that a map's tiles use, and
// forgets a remap when its last tile does. Number 0 stands for none.
type remapTable struct {
	byNumber []*[256]uint8 // nil at 0 and at free numbers
	users    []int32       // by number, how many places have it
	numbers  map[*[256]uint8]uint32
	free     []uint32
	limit    int // the highest number that a place can hold
}

func newRemapTable(limit int) *remapTable {
	return &remapTable{byNumber: []*[256]uint8{nil}, users: []int32{0}, numbers: map[*[256]uint8]uint32{}, limit: limit}
}

// replace records that a place changes from remap number old to remap, and
// returns the new number. If there is no room it panics, and changes nothing.
func (t *remapTable) replace(old uint32, remap *[256]uint8) uint32 {
	if t.byNumber[old] == remap {
		return old
	}
	number := t.numbers[remap]
	isNew := number == 0 && remap != nil
	if isNew && len(t.numbers) == t.limit && t.users[old] != 1 {
		panic(fmt.Sprintf("scene: this tile map can use at most %d different remaps at once", t.limit))
	}
	t.release(old)
	if isNew {
		number = t.freeNumber()
		t.byNumber[number], t.numbers[remap] = remap, number
	}
	if number != 0 {
		t.users[number]++
	}
	return number
}

func (t *remapTable) release(number uint32) {
	if number == 0 {
		return
	}
	if t.users[number]--; t.users[number] == 0 {
		delete(t.numbers, t.byNumber[number])
		t.byNumber[number], t.free = nil, append(t.free, number)
	}
}

func (t *remapTable) freeNumber() (number uint32) {
	if last := len(t.free) - 1; last >= 0 {
		number, t.free = t.free[last], t.free[:last]
		return number
	}
	t.byNumber, t.users = append(t.byNumber, nil), append(t.users, 0)
	return uint32(len(t.byNumber) - 1)
}

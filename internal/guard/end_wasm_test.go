package guard

import (
	"bytes"
	"runtime"
	"testing"
)

// A trap ends the program, so this checks the addresses instead.
func TestRegionsTakeTurnsAtTheEndOfMemory(t *testing.T) {
	regions := []Region{New(t, 1<<17), New(t, 100), New(t, 100)}
	var guarded [3]int
	for round := range 5 * turnLength {
		var placed [3][]byte
		contents := func(i int) []byte { return bytes.Repeat([]byte{byte(3*round + i)}, len(regions[i])-round%7) }
		for i, r := range regions {
			if placed[i] = r.Copy(contents(i), true); endsMemory(placed[i]) {
				guarded[i]++
			}
		}
		if round%100 == 0 {
			defer runtime.KeepAlive(make([]byte, 1<<24)) // which moves the end
		}
		for i := range regions {
			if !bytes.Equal(placed[i], contents(i)) {
				t.Fatalf("round %d: region %d was overwritten", round, i)
			}
		}
	}
	if min(guarded[0], guarded[1], guarded[2]) < turnLength {
		t.Errorf("the regions ended memory %v times", guarded)
	}
}

//go:build race

package blit8

import "runtime"

const raceEnabled = true

func raceRead(b []uint8)  { runtime.RaceReadRange(start(b), len(b)) }
func raceWrite(b []uint8) { runtime.RaceWriteRange(start(b), len(b)) }

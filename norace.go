//go:build !race

package blit8

const raceEnabled = false

func raceRead([]uint8)  {}
func raceWrite([]uint8) {}

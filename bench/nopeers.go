//go:build !peers

package bench

import "image/color"

// HasPeers reports whether this build has the peers that need cgo.
const HasPeers = false

func (*drawing) addPeers(*Workload)     {}
func (*drawing) addSpanPeers(*Workload) {}
func (*layer) addPeers(*Workload)       {}
func (*filling) addPeers(*Workload)     {}
func (stretching) addPeers(*Workload)   {}
func (softDrawing) addPeers(*Workload)  {}
func (*flooring) addPeers(*Workload)    {}
func (*turning) addPeers(*Workload)     {}
func (*expansion) addPeers(*Workload)   {}

func addLightingPeers(_ *Workload, _, _, _ []uint8, _ [][256]uint8, _ int) {}
func addTablePeers(*Workload, *blendTable, []color.RGBA, bool)             {}

var memset = fillByDoubling

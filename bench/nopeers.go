//go:build !peers

package bench

import "image/color"

// HasPeers reports whether this build has the peers that need cgo.
const HasPeers = false

func (*drawing) addPeers(*Workload)             {}
func (stretching) addPeers(*Workload)           {}
func (*expansion) addPeers(*Workload)           {}
func (*staging) addPeers(*Workload, *expansion) {}
func addTablePeers(*Workload, []color.RGBA)     {}

package clientgo

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/dynamiclister"
)

func FromTheStore(resource schema.GroupVersionResource) { // want call/none
	dynamiclister.New(nil, resource).List(labels.Everything())
}

.pragma library

// Makes a node's list in C++ hold the wanted items. Its linkedItems are those that it holds now.
function link(node, wantedItems, nativeCalls) {
    const wanted = living(wantedItems)
    const linked = living(node.linkedItems)
    for (const item of linked) {
        if (!wanted.includes(item))
            nativeCalls.remove(node, item)
    }
    for (const item of wanted) {
        if (!linked.includes(item))
            nativeCalls.add(node, item)
    }
    node.linkedItems = wanted
}

// A deleted item reads as null, and Qt3D has already taken it out of its own list.
function living(items) {
    return Array.from(items).filter(item => item)
}

/// An optional that is large and usually nil. It is kept apart, since the gallery is copied on every frame.
@propertyWrapper enum Seldom<Value> {
  case absent
  indirect case present(Value)

  init(wrappedValue: Value?) { self = wrappedValue.map(Self.present) ?? .absent }

  var wrappedValue: Value? {
    get { if case .present(let value) = self { value } else { nil } }
    set { self = Seldom(wrappedValue: newValue) }
  }
}

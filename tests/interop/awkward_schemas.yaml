# Input schemas that some model provider would refuse as they are written.
plain:
  type: object
  required: [text]
  properties: {text: {type: string}, count: {type: integer, minimum: 1}}
no_arguments: {type: object}
root_union:
  type: object
  oneOf:
    - {required: [id], properties: {id: {type: integer}}}
    - {required: [email], properties: {email: {type: string, format: email}}}
root_intersection:
  type: object
  allOf:
    - {required: [a], properties: {a: {type: string}}}
    - {properties: {a: {minLength: 2}, b: {type: boolean}}}
recursive:
  type: object
  properties: {tree: {$ref: "#/$defs/node"}}
  $defs:
    node:
      type: object
      properties: {name: {type: string}, children: {type: array, items: {$ref: "#/$defs/node"}}}
odd_names:
  type: object
  required: ["filter[id]"]
  properties:
    "filter[id]": {type: string}
    filter_id: {type: string}
    $top: {type: integer}
    2fa: {type: boolean}
    größe: {type: object, properties: {"a b": {type: number}, x-y.z: {type: string}}}
    a_name_that_goes_on_for_longer_than_the_sixty_four_characters_allowed: {type: string}
names_like_keywords:
  type: object
  properties:
    type: {type: string}
    properties: {type: object, properties: {required: {type: boolean}}}
    items: {type: array, items: {type: string}}
    default: {type: integer}
enums:
  type: object
  properties:
    numbers: {type: integer, enum: [1, 2, 3]}
    mixed: {enum: [a, 1, true, null]}
    fixed: {const: only}
    nullable: {type: [string, "null"], enum: [a, b, null]}
unions:
  type: object
  properties:
    several_types: {type: [string, integer, "null"]}
    only_null: {type: "null"}
    pet:
      oneOf:
        - {type: object, required: [kind], properties: {kind: {const: cat}, lives: {type: integer}}}
        - {type: object, required: [kind], properties: {kind: {const: dog}, good: {type: boolean}}}
untyped:
  type: object
  properties:
    anything: {}
    always: true
    list: {type: array}
    pair: {type: array, prefixItems: [{type: string}, {type: number}]}
    labels: {type: object, additionalProperties: {type: string}}
    prefixed: {type: object, patternProperties: {"^x-": {type: string}}}
constraints:
  $schema: https://json-schema.org/draft/2020-12/schema
  type: object
  properties:
    price: {type: number, exclusiveMinimum: 0, multipleOf: 0.01, examples: [9.99]}
    link: {type: string, format: uri, deprecated: true, x-internal: true}
    tags: {type: array, uniqueItems: true, items: {type: string, not: {const: ""}}}
    big: {type: integer, format: int64, maximum: 9223372036854775807, default: 5}
  dependentRequired: {price: [link]}
  if: {required: [tags]}
  then: {required: [price]}

{#
    An aggregate: the n highest amounts, each in one integer with its place in the group (0 to 511).
    When memory is short, DuckDB fills the disk with the n highest of a struct, but not of integers.
#}
{% macro packed_highest(amount, place, n) -%}
    max(({{ amount }} * 1000)::bigint * 512 + {{ place }}, {{ n }})
{%- endmacro %}

{% macro unpacked_amount(packed) -%}
    (({{ packed }} >> 9) * 0.001)::decimal(18, 3)
{%- endmacro %}

{% macro unpacked_place(packed) -%}
    ({{ packed }} & 511)::integer
{%- endmacro %}

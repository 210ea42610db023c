<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{ tests | length }}" failures="{{ failures }}" time="0">
  <testsuite name="{{ name | visible }}" tests="{{ tests | length }}" failures="{{ failures }}" errors="0" skipped="0" time="0">
{%- for test in tests %}
    <testcase classname="{{ name | visible }}" name="{{ test.rule }}" time="0">
{%- if test.found and test.found.fails %}
      <failure type="{{ test.found.severity }}" message="{{ test.found.title | visible }}">
{%- for line in test.found.lines %}{{ line | visible }}
{% endfor %}</failure>
{%- elif test.found %}
      <system-out>{{ test.found.heading | visible }}
{% for line in test.found.lines %}{{ line | visible }}
{% endfor %}</system-out>
{%- endif -%}
    </testcase>
{%- endfor %}
  </testsuite>
</testsuites>
{{ "" }}

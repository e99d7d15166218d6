<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="" lang="java">
    <name>New task</name>
    <evaluator>java8</evaluator>
    <files>
        <file public="true" type="template" path="Exercise.java"/>
        <file public="false" type="solution" path="Exercise.java"/>
        <file public="true" type="test" path="ExerciseTest.java"/>
    </files>
</task>

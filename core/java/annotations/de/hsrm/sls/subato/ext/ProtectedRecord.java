package de.hsrm.sls.subato.ext;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Students may not change this record. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface ProtectedRecord {
    /** Whether students may write between the braces. */
    boolean enableBody() default false;

    /** Whether students may write between the parentheses. */
    boolean enableComponents() default false;
}

package de.hsrm.sls.subato.ext;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Students may not change this method or constructor. */
@Retention(RetentionPolicy.SOURCE)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface ProtectedMethod {
    /** Whether students may write between the braces. */
    boolean enableBody() default false;
}

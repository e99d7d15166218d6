package de.hsrm.sls.subato.ext;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Students may not change this field or enum constant. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.FIELD)
public @interface ProtectedField {}
